/* No call may raise a floating-point divide-by-zero, invalid or overflow, whatever its arguments.
 *
 * Each case runs once for each of `numbers`, in a process of its own with those traps on, between ordinary frames. It
 * may be refused; it must not trap. To cover a new export, add a line to CASES. run.sh fails if one is missing.
 *
 * `build/tests/float_traps/cases NAME` runs the cases whose names contain NAME. To see where one traps, run that under
 * gdb with `set follow-fork-mode child`. This file must never compute with `x` itself. */
#define _GNU_SOURCE
#include <fenv.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "game.h"

#define TRAPS (FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW)

/* Each is also tried with its sign flipped. "sNaN" is a signalling NaN. */
static const char *const numbers[] = {"sNaN", "nan",  "inf",  "1.7976931348623157e308", "1e300",  "1e30",   "1e19",
                                      "1e10", "1e6",  "1000", "1",    "0.001", "1e-6",  "1e-12",  "1e-300", "5e-324",
                                      "0"};
/* `x` as text, and as an integer with the same bits. */
static char spelled[40];
static uint64_t bits;

#define SCHEDULER_FIELD(field)                     \
  aura_scheduler_desc_t desc = scheduler_desc();   \
  desc.smoothing = smoothing;                      \
  desc.field = x;                                  \
  if (aura_scheduler_create(&desc, &alone) == AURA_OK) aura_scheduler_frame(alone, STEP, 0); \
  start_game(&desc, 0)

#define TIMER_FIELD(field)                          \
  for (uint32_t clock = 0; clock < 3; clock++) {    \
    aura_timer_desc_t desc = timer_desc(clock);     \
    desc.field = x;                                 \
    aura_scheduler_add_timer(scheduler, &desc, NULL); \
  }

/* Updates a metric several times, so that totals and means overflow, and then with the opposite number. */
#define METRIC(call, key)                                       \
  for (int i = 0; i < 3; i++) call(diagnostics, key, x);        \
  read_results();                                               \
  call(diagnostics, key, from_bits(bits ^ (UINT64_C(1) << 63)))

/* X(name, statements). A struct's field is named TYPE__FIELD. */
#define CASES(X)                                                                                                      \
  X(aura_scheduler_frame, for (uint32_t flags = 0; flags < 16; flags++) frame_twice(x, flags))                        \
  X(aura_scheduler_begin_frame, aura_scheduler_begin_frame(scheduler, x, 0); aura_scheduler_end_frame(scheduler))     \
  X(aura_scheduler_advance__seconds, if (!is_slow()) aura_scheduler_advance(scheduler, x, 0.25))                      \
  X(aura_scheduler_advance__dt, aura_scheduler_advance(scheduler, 0.002, x); aura_scheduler_advance(scheduler, 0, x)) \
  X(aura_scheduler_set_time_scale, aura_scheduler_set_time_scale(scheduler, x))                                       \
  X(aura_scheduler_set_fixed_dt, aura_scheduler_set_fixed_dt(scheduler, x))                                           \
  X(aura_scheduler_set_max_frame_seconds, aura_scheduler_set_max_frame_seconds(scheduler, x); frame_twice(1e300, 0))  \
  X(aura_scheduler_set_snap_ms, aura_scheduler_set_snap_ms(scheduler, x))                                             \
  X(aura_scheduler_set_refresh_hint_hz, aura_scheduler_set_refresh_hint_hz(scheduler, x))                             \
  X(aura_scheduler_set_alpha, in_a_host_ticked_frame(x))                                                              \
  X(aura_scheduler_report_lead, aura_scheduler_report_lead(scheduler, x); frame_twice(x, 0))                          \
  X(aura_scheduler_set_target_fps, aura_scheduler_set_target_fps(scheduler, x))                                       \
  X(aura_scheduler_desc_t__fixed_dt, SCHEDULER_FIELD(fixed_dt))                                                       \
  X(aura_scheduler_desc_t__max_frame_seconds, SCHEDULER_FIELD(max_frame_seconds))                                     \
  X(aura_scheduler_desc_t__snap_ms, SCHEDULER_FIELD(snap_ms))                                                         \
  X(aura_scheduler_desc_t__budget_ms, SCHEDULER_FIELD(budget_ms))                                                     \
  X(aura_scheduler_desc_t__time_scale, SCHEDULER_FIELD(time_scale))                                                   \
  X(aura_scheduler_desc_t__refresh_hint_hz, SCHEDULER_FIELD(refresh_hint_hz))                                         \
  X(aura_timer_desc_t__delay_seconds, TIMER_FIELD(delay_seconds))                                                     \
  X(aura_timer_desc_t__interval_seconds, TIMER_FIELD(interval_seconds))                                               \
  X(aura_scheduler_reschedule_timer, reschedule(x))                                                                   \
  X(aura_group_desc_t__time_scale, nest_groups(x, x))                                                                 \
  X(aura_scheduler_set_group_time_scale, nest_groups(1, x))                                                           \
  X(aura_rollback_desc_t__quiet_seconds, play_with_a_peer(x, 5, STEP, 1))                                             \
  X(aura_rollback_desc_t__timeout_seconds, play_with_a_peer(0.5, x, STEP, 1))                                         \
  X(peers_at_any_step_and_speed, play_with_a_peer(0.5, 5, x, 1); play_with_a_peer(0.5, 5, STEP, x))                   \
  X(aura_profiler_desc_t__hitch_ms, aura_profiler_desc_t desc = profiler_desc(); desc.hitch_ms = x;                   \
    MUST(aura_scheduler_stop_profiler(scheduler)); aura_scheduler_start_profiler(scheduler, &desc))                   \
  X(aura_accumulator_create, if (aura_accumulator_create(x, 5, &accumulator) == AURA_OK) accumulate(STEP))            \
  X(aura_accumulator_add, accumulate(x))                                                                              \
  X(aura_accumulator_set_fixed_dt, accumulate(0.01); aura_accumulator_set_fixed_dt(accumulator, x); accumulate(1e300)) \
  X(aura_budget_desc_t__ms, drain_alone(x))                                                                           \
  X(aura_budget_set_ms, aura_budget_set_ms(budget, x))                                                                \
  X(aura_budget_set_target_ms, aura_budget_set_target_ms(budget, x))                                                  \
  X(aura_queue_desc_t__reserve_ms, aura_queue_desc_t desc = queue_desc("more"); desc.reserve_ms = x;                  \
    aura_budget_register(budget, &desc, &queue))                                                                      \
  X(aura_jobs_desc_t__reserve_ms, aura_jobs_desc_t desc; aura_jobs_t * jobs; aura_jobs_desc_init(&desc, sizeof desc); \
    desc.name = "jobs"; desc.reserve_ms = x; aura_jobs_create(budget, &desc, &jobs))                                  \
  X(aura_engine_desc_t__target_fps, aura_scheduler_desc_t desc = scheduler_desc(); start_game(&desc, x))              \
  X(aura_engine_step, aura_engine_step(engine, x))                                                                    \
  X(aura_engine_set_target_fps, aura_engine_set_target_fps(engine, x))                                                \
  X(aura_diagnostics_add, METRIC(aura_diagnostics_add, metric(AURA_METRIC_COUNTER)))                                  \
  X(aura_diagnostics_set, METRIC(aura_diagnostics_set, metric(AURA_METRIC_GAUGE)))                                    \
  X(aura_diagnostics_record, METRIC(aura_diagnostics_record, metric(AURA_METRIC_TIMER)))                              \
  X(aura_diagnostics_add_named, METRIC(aura_diagnostics_add_named, "metric"))                                         \
  X(aura_diagnostics_set_named, METRIC(aura_diagnostics_set_named, "metric"))                                         \
  X(aura_diagnostics_record_named, METRIC(aura_diagnostics_record_named, "metric"))                                   \
  X(aura_logger_set_rate_limit, limit_the_rate(x))                                                                    \
  X(aura_save_slot_set_metadata_number, aura_save_slot_set_metadata_number(new_slot(), "playTime", x))                \
  X(numbers_in_json, read_json(spelled); read_json("1e999"); read_json("-1e999"))                                     \
  X(a_clock_that_jumps, per_read = bits; play(20); per_read = 20000)                                                  \
  X(a_replay, aura_scheduler_set_fixed_dt(scheduler, x); play(5); play_back())                                        \
  X(a_long_game_at_a_deadline, if (bits == 0) { MUST(aura_budget_set_target_ms(budget, 16)); play(1500); })

static uint32_t smoothing;
static aura_scheduler_t *alone;
static aura_accumulator_t *accumulator;

static double from_bits(uint64_t pattern) {
  double number;
  memcpy(&number, &pattern, sizeof number);
  return number;
}

/* Exact frames of this length are allowed, and would run many thousands of steps. */
static bool is_slow(void) { return strcmp(spelled, "1000") == 0; }

static void frame_twice(double seconds, uint32_t flags) {
  for (int i = 0; i < 2 && !(is_slow() && flags & AURA_FRAME_EXACT); i++) aura_scheduler_frame(scheduler, seconds, flags);
}

static void in_a_host_ticked_frame(double alpha) {
  MUST(aura_scheduler_begin_frame(scheduler, STEP, AURA_FRAME_HOST_TICKS));
  aura_scheduler_set_alpha(scheduler, alpha);
  MUST(aura_scheduler_end_frame(scheduler));
}

static void reschedule(double delay_seconds) {
  for (uint32_t clock = 0; clock <= AURA_TIMER_CLOCK_WALL; clock++) {
    aura_timer_desc_t desc = timer_desc(clock);
    aura_id_t timer;
    MUST(aura_scheduler_add_timer(scheduler, &desc, &timer));
    aura_scheduler_reschedule_timer(scheduler, timer, delay_seconds);
  }
}

/* Each read moves on by up to a quarter of an hour, which `x`'s bits decide. */
static uint64_t read_peer_clock(void *user) { return *(uint64_t *)user += bits % 1000000007 * 1000; }

static void play_with_a_peer(double quiet_seconds, double timeout_seconds, double fixed_dt, double scale) {
  static uint64_t now;
  aura_scheduler_t *sides[2];
  aura_rollback_t *rollbacks[2];
  aura_id_t peers[2];
  for (uint32_t i = 0; i < 2; i++) {
    aura_scheduler_desc_t side;
    aura_rollback_desc_t desc;
    aura_scheduler_desc_init(&side, sizeof side);
    side.clock = read_peer_clock, side.user = &now;
    aura_rollback_desc_init(&desc, sizeof desc);
    desc.local_players = 1u << i, desc.quiet_seconds = quiet_seconds, desc.timeout_seconds = timeout_seconds;
    MUST(aura_scheduler_create(&side, &sides[i]));
    aura_scheduler_set_fixed_dt(sides[i], fixed_dt);
    aura_scheduler_set_time_scale(sides[i], scale);
    if (aura_rollback_create(sides[i], &desc, &rollbacks[i]) != AURA_OK) return;
    MUST(aura_rollback_add_peer(rollbacks[i], 2u >> i, &peers[i]));
  }
  for (int turn = 0, i = 0; turn < 20; turn++, i = 1 - i) {
    unsigned char packet[AURA_MAX_PACKET_SIZE];
    aura_peer_stats_t link;
    size_t size;
    MUST(aura_scheduler_frame(sides[i], STEP, 0));
    MUST(aura_rollback_next_packet(rollbacks[i], peers[i], packet, sizeof packet, &size));
    MUST(aura_rollback_receive(rollbacks[1 - i], peers[1 - i], packet, size));
    MUST(aura_rollback_peer_stats(rollbacks[i], peers[i], &link, sizeof link));
  }
}

/* Nested groups multiply their scales. */
static void nest_groups(double first_scale, double later_scale) {
  aura_group_desc_t desc;
  aura_system_desc_t system;
  aura_group_desc_init(&desc, sizeof desc);
  aura_system_desc_init(&system, sizeof system);
  desc.time_scale = first_scale;
  desc.name = text;
  system.run = do_nothing;
  for (int depth = 0; depth < 64; depth++) {
    sprintf(text, "group %d", depth);
    if (aura_scheduler_add_group(scheduler, &desc, &system.group) != AURA_OK) return;
    desc.parent = system.group;
    for (system.phase = AURA_PHASE_FIXED; system.phase <= AURA_PHASE_UPDATE; system.phase++)
      MUST(aura_scheduler_add_system(scheduler, &system, NULL));
    aura_timer_desc_t timer = timer_desc(depth % 2 ? AURA_TIMER_CLOCK_TICKS : AURA_TIMER_CLOCK_SCALED);
    aura_id_t id;
    timer.group = system.group;
    timer.flags = AURA_TIMER_COALESCE;
    MUST(aura_scheduler_add_timer(scheduler, &timer, &id));
    aura_scheduler_set_group_time_scale(scheduler, system.group, later_scale);
    READ(aura_timer_info_t, aura_scheduler_timer_info, scheduler, id);
  }
}

static void accumulate(double seconds) {
  if (accumulator == NULL) MUST(aura_accumulator_create(STEP, 5, &accumulator));
  for (int i = 0; i < 3; i++) READ(aura_steps_t, aura_accumulator_add, accumulator, seconds);
}

static void drain_alone(double ms) {
  aura_budget_desc_t desc;
  aura_queue_desc_t work = queue_desc("work");
  aura_budget_t *own;
  aura_budget_desc_init(&desc, sizeof desc);
  desc.ms = ms;
  desc.clock = read_clock;
  if (aura_budget_create(&desc, &own) != AURA_OK) return;
  MUST(aura_budget_register(own, &work, NULL));
  for (int frame = 0; frame < 20; frame++) {
    MUST(aura_budget_begin_frame(own));
    MUST(aura_budget_drain(own, work.phase));
    READ(aura_budget_stats_t, aura_budget_stats, own);
  }
}

static aura_id_t metric(uint32_t kind) {
  aura_id_t id;
  MUST(aura_diagnostics_resolve(diagnostics, "metric", kind, &id));
  return id;
}

static void limit_the_rate(double seconds) {
  aura_logger_t *logger;
  MUST(aura_engine_logger(engine, &logger));
  for (uint32_t most = 0; most < 2; most++) aura_logger_set_rate_limit(logger, most, seconds);
}

static aura_save_slot_t *new_slot(void) {
  aura_save_slot_t *slot;
  MUST(aura_save_slot_create("slot", &slot));
  return slot;
}

/* Puts a number where metadata, a schema and a snapshot each read one. */
static void read_json(const char *number) {
  aura_save_slot_t *slot = new_slot();
  aura_save_schema_t *schema;
  aura_save_field_desc_t field;
  double read;
  size_t size = (size_t)sprintf(text, "{\"playTime\":%s}", number);
  aura_save_slot_merge_metadata(slot, text, size);
  aura_save_slot_metadata_number(slot, "playTime", &read);
  aura_save_field_desc_init(&field, sizeof field);
  field.name = "playTime";
  for (field.kind = 1; field.kind < 16; field.kind++) {
    MUST(aura_save_schema_create("game", 1, &schema));
    field.default_json = number;
    aura_save_schema_add_field(schema, &field);
    field.default_json = NULL;
    aura_save_schema_add_field(schema, &field);
    aura_save_schema_validate(schema, text, size, NULL, NULL);
  }
  size = (size_t)sprintf(text, "{\"id\":\"a\",\"timestamp\":%s,\"format\":\"json\",\"data\":\"{}\"}", number);
  aura_save_slot_from_snapshot(text, size, &slot);
  size = (size_t)sprintf(text, "{\"name\":\"game\",\"version\":%s,\"fields\":[]}", number);
  aura_save_schema_from_json(text, size, &schema);
}

static void play_back(void) {
  aura_replay_t *replay;
  aura_playback_desc_t desc;
  aura_scheduler_stop_recording(scheduler);
  MUST(aura_replay_from_bytes(recording.bytes, recording.size, &replay));
  READ(aura_replay_info_t, aura_replay_info, replay);
  aura_playback_desc_init(&desc, sizeof desc);
  MUST(aura_scheduler_start_playback(scheduler, replay, &desc));
  play(2);
  aura_scheduler_run_playback(scheduler, 100);
}

/* The harness must notice this one. */
static void divide_by_zero(double x) {
  volatile double one = 1, quotient = one / x;
  (void)quotient;
}

#define DEFINE(name, ...)            \
  static void try_##name(double x) { \
    (void)x;                         \
    __VA_ARGS__;                     \
  }
CASES(DEFINE)

/* Gives 0 if nothing was raised. Where the processor cannot trap, its flags are read instead. */
static int run_in_a_process(void (*run)(double), double x) {
  int status = -1;
  fflush(stdout);
  pid_t child = fork();
  if (child == 0) {
    aura_scheduler_desc_t desc = scheduler_desc();
    desc.smoothing = smoothing;
    feclearexcept(FE_ALL_EXCEPT);
#ifdef __GLIBC__
    feenableexcept(TRAPS);
#endif
    if (!start_game(&desc, 0)) give_up("start_game");
    play(3);
    run(x);
    play(12);
    if (fetestexcept(TRAPS)) raise(SIGFPE);
    _exit(0);
  }
  waitpid(child, &status, 0);
  return status;
}

static bool passes(const char *name, void (*run)(double)) {
  const size_t count = sizeof numbers / sizeof numbers[0];
  bool passed = true;
  for (size_t i = 0; i < 2 * count; i++) {
    double x = strtod(numbers[i / 2], NULL);
    memcpy(&bits, &x, sizeof bits);
    if (strcmp(numbers[i / 2], "sNaN") == 0) bits = UINT64_C(0x7ff0000000000001);
    bits |= (uint64_t)(i % 2) << 63;
    sprintf(spelled, "%s%s", i % 2 ? "-" : "", numbers[i / 2]);
    for (smoothing = AURA_SMOOTHING_OFF; smoothing <= AURA_SMOOTHING_DISPLAY; smoothing++) {
      int status = run_in_a_process(run, from_bits(bits));
      if (status == 0) continue;
      if (passed) printf("%s fails for", name);
      printf(" %s (%s, smoothing %u)", spelled, WIFSIGNALED(status) && WTERMSIG(status) == SIGFPE ? "trap" : "error", smoothing);
      passed = false;
      break;
    }
  }
  if (!passed) printf("\n");
  return passed;
}

int main(int argc, char **argv) {
  const char *wanted = argc > 1 ? argv[1] : "";
  int ran = 0, failed = 0;
  if (argc == 1 && run_in_a_process(divide_by_zero, 0) == 0) {
    printf("a division by zero went unnoticed\n");
    return 1;
  }
#define RUN(name, ...) \
  if (strstr(#name, wanted) != NULL) ran++, failed += !passes(#name, try_##name);
  CASES(RUN)
  printf("floating-point traps: %d passed, %d failed\n", ran - failed, failed);
  return failed > 0 || ran == 0;
}
