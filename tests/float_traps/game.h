/* A small game that uses every part of Aura that computes with floats. Each case starts with a new one. */
#ifndef AURA_FLOAT_TRAPS_GAME_H
#define AURA_FLOAT_TRAPS_GAME_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "aura.h"

#define STEP (1.0 / 60.0)
#define MUST(call) ((call) == AURA_OK ? (void)0 : give_up(#call))
/* Calls an export that fills a struct, and ignores the result. */
#define READ(type, call, ...)                \
  do {                                       \
    type result;                             \
    call(__VA_ARGS__, &result, sizeof result); \
  } while (0)

static aura_engine_t *engine;
static aura_scheduler_t *scheduler;
static aura_budget_t *budget;
static aura_diagnostics_t *diagnostics;
static aura_id_t queue;
static char text[1 << 16];
static struct {
  unsigned char bytes[1 << 16];
  size_t size;
} recording;
/* The clock moves on by `per_read` each time it is read. */
static uint64_t now = 1000000000, per_read = 20000;

static void give_up(const char *call) {
  fprintf(stderr, "%s: %s\n", call, aura_last_error());
  exit(2);
}

static uint64_t read_clock(void *user) {
  (void)user;
  return now += per_read;
}

static aura_status_t do_nothing(void *user, const aura_frame_context_t *context) {
  (void)user, (void)context;
  return AURA_OK;
}

static uint64_t always_pending(void *user, uint64_t frame) {
  (void)user;
  return frame % 7;
}

static aura_status_t run_units(void *user, const aura_deadline_t *deadline, uint64_t *ran) {
  (void)user;
  for (*ran = 0; *ran < 3 && !aura_deadline_passed(deadline);) ++*ran;
  return AURA_OK;
}

static aura_status_t record(void *user, const void *data, size_t size) {
  (void)user;
  if (size > sizeof recording.bytes - recording.size) return AURA_ERR_LIMIT;
  memcpy(recording.bytes + recording.size, data, size);
  recording.size += size;
  return AURA_OK;
}

static void ignore_error(void *user, const aura_error_t *error) { (void)user, (void)error; }
static void ignore_hitch(void *user, const aura_hitch_t *hitch) { (void)user, (void)hitch; }

static aura_status_t ignore_entry(void *user, const aura_profile_entry_t *entry) {
  (void)user, (void)entry;
  return AURA_OK;
}

static aura_status_t ignore_metric(void *user, const aura_metric_t *metric) {
  (void)user, (void)metric;
  return AURA_OK;
}

static aura_scheduler_desc_t scheduler_desc(void) {
  aura_scheduler_desc_t desc;
  aura_scheduler_desc_init(&desc, sizeof desc);
  desc.clock = read_clock;
  desc.on_error = ignore_error;
  return desc;
}

static aura_queue_desc_t queue_desc(const char *name) {
  static const aura_queue_vtable_t vtable = {.struct_size = sizeof vtable, .pending = always_pending, .run = run_units};
  aura_queue_desc_t desc;
  aura_queue_desc_init(&desc, sizeof desc);
  desc.name = name;
  desc.vtable = &vtable;
  desc.user = (void *)name;
  return desc;
}

static aura_timer_desc_t timer_desc(uint32_t clock) {
  aura_timer_desc_t desc;
  aura_timer_desc_init(&desc, sizeof desc);
  desc.clock = clock;
  desc.delay_seconds = desc.interval_seconds = 0.05;
  desc.run = do_nothing;
  return desc;
}

static aura_profiler_desc_t profiler_desc(void) {
  aura_profiler_desc_t desc;
  aura_profiler_desc_init(&desc, sizeof desc);
  desc.on_hitch = ignore_hitch;
  return desc;
}

static void read_results(void) {
  aura_diagnostics_snapshot_t *snapshot;
  double target_ms;
  READ(aura_engine_settings_t, aura_engine_settings, engine);
  READ(aura_scheduler_settings_t, aura_scheduler_settings, scheduler);
  READ(aura_scheduler_stats_t, aura_scheduler_stats, scheduler);
  READ(aura_profile_stats_t, aura_scheduler_profile_stats, scheduler);
  READ(aura_budget_stats_t, aura_budget_stats, budget);
  READ(aura_queue_stats_t, aura_budget_queue_stats, budget, queue);
  aura_budget_target_ms(budget, &target_ms);
  aura_scheduler_profile_entries(scheduler, ignore_entry, NULL);
  aura_scheduler_trace(scheduler, text, sizeof text, NULL);
  aura_scheduler_plan_dot(scheduler, text, sizeof text, NULL);
  MUST(aura_diagnostics_snapshot_create(diagnostics, &snapshot));
  MUST(aura_diagnostics_snapshot_visit(snapshot, ignore_metric, NULL));
  MUST(aura_diagnostics_snapshot_json(snapshot, text, sizeof text, NULL));
  MUST(aura_diagnostics_snapshot_destroy(snapshot));
}

/* Replaces the game, unless the engine refuses the settings. The old one is left to the end of the process. */
static bool start_game(const aura_scheduler_desc_t *settings, double target_fps) {
  aura_engine_desc_t desc;
  aura_system_desc_t system;
  aura_recording_desc_t recorder;
  aura_queue_desc_t work = queue_desc("work");
  aura_profiler_desc_t profiler = profiler_desc();
  aura_engine_desc_init(&desc, sizeof desc);
  desc.scheduler = settings;
  desc.target_fps = target_fps;
  desc.auto_start = 1;
  if (aura_engine_create(&desc, &engine) != AURA_OK) return false;
  MUST(aura_engine_scheduler(engine, &scheduler));
  MUST(aura_engine_diagnostics(engine, &diagnostics));
  MUST(aura_scheduler_budget(scheduler, &budget));
  MUST(aura_budget_register(budget, &work, &queue));
  aura_system_desc_init(&system, sizeof system);
  system.run = do_nothing;
  for (system.phase = 0; system.phase <= AURA_PHASE_CLEANUP; system.phase++)
    for (system.every = 1; system.every <= 2; system.every++) MUST(aura_scheduler_add_system(scheduler, &system, NULL));
  for (uint32_t clock = 0; clock < 3; clock++) {
    aura_timer_desc_t timer = timer_desc(clock);
    /* A large time scale would otherwise fire it a million times. */
    if (clock == AURA_TIMER_CLOCK_SCALED) timer.flags = AURA_TIMER_COALESCE;
    MUST(aura_scheduler_add_timer(scheduler, &timer, NULL));
  }
  MUST(aura_scheduler_start_profiler(scheduler, &profiler));
  aura_recording_desc_init(&recorder, sizeof recorder);
  recorder.write = record;
  recording.size = 0;
  MUST(aura_scheduler_start_recording(scheduler, &recorder));
  MUST(aura_engine_init(engine));
  read_results();
  return true;
}

/* Runs ordinary frames in each way that there is. An odd setting may make some of them fail. */
static void play(int frames) {
  static const double lengths[] = {STEP, 0.0168, 0.0165, STEP, 0.0334, STEP, 0.0166};
  aura_scheduler_settings_t settings;
  double length;
  for (int frame = 0; frame < frames; frame++) {
    now += 16666667;
    aura_scheduler_frame(scheduler, lengths[frame % 7], 0);
  }
  aura_scheduler_frame(scheduler, 0, 0);
  /* Exact frames drop no step, so a large time scale would make them run millions. */
  MUST(aura_scheduler_settings(scheduler, &settings, sizeof settings));
  length = settings.time_scale > 1 ? STEP / 1e6 : STEP;
  aura_scheduler_frame(scheduler, length, AURA_FRAME_EXACT);
  aura_scheduler_advance(scheduler, 1.8 * length, length);
  for (int frame = 0; frame < frames; frame++) aura_engine_pump(engine, now += frame == 9 ? 90000000 : 16666667);
  read_results();
}

#endif
