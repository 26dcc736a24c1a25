/* Rollback through the C calls: their descriptors, buffers and releases. */
#include "frames.h"

static aura_scheduler_t *s;
static aura_rollback_t *r;
static int32_t sum;

static aura_status_t obey(void *user, const aura_command_t *command) {
  char word[64];
  (void)user;
  snprintf(word, sizeof word, "%s:%d", (const char *)command->payload,
           command->player == AURA_NO_PLAYER ? -1 : (int)command->player);
  log_word(word);
  return AURA_OK;
}

/* Adds both inputs to the sum, and makes an effect while player 1's is zero. */
static aura_status_t add_inputs(void *user, const aura_frame_context_t *ctx) {
  int32_t inputs[2] = {0, 0};
  aura_commands_t *commands;
  for (uint32_t player = 0; player < 2; player++) EXPECT_OK(aura_rollback_input(r, player, &inputs[player], 4));
  sum += inputs[0] + inputs[1];
  if (ctx->resimulating) log_word("rerun");
  if (inputs[1] == 0) EXPECT_OK(aura_rollback_effect(r, 5, 6, &sum, sizeof sum));
  EXPECT_OK(aura_scheduler_commands(s, &commands));
  return aura_commands_take(commands, ctx->tick, obey, user);
}

static aura_rollback_desc_t rollback_desc(uint32_t local_players) {
  aura_rollback_desc_t desc;
  aura_rollback_desc_init(&desc, sizeof desc);
  desc.local_players = local_players;
  return desc;
}

static aura_rollback_state_desc_t state_named(const char *name) {
  aura_rollback_state_desc_t desc;
  aura_rollback_state_desc_init(&desc, sizeof desc);
  desc.name = name;
  return desc;
}

static void start(aura_rollback_desc_t desc) {
  aura_rollback_state_desc_t state = state_named("sum");
  sum = 0;
  s = new_scheduler();
  add_in(s, AURA_PHASE_FIXED, add_inputs, NULL);
  EXPECT_OK(aura_rollback_create(s, &desc, &r));
  state.memory = &sum;
  state.size = sizeof sum;
  EXPECT_OK(aura_rollback_add_state(r, &state));
}

static void end(void) {
  EXPECT_OK(aura_rollback_destroy(r));
  EXPECT_OK(aura_scheduler_destroy(s));
}

static void hold(uint32_t player, int32_t input) { EXPECT_OK(aura_rollback_set_input(r, player, &input, 4)); }

static aura_status_t confirm(uint64_t tick, int32_t input) { return aura_rollback_confirm_input(r, 1, tick, &input, 4); }

static aura_rollback_stats_t progress(void) {
  aura_rollback_stats_t stats;
  memset(&stats, 0, sizeof stats);
  EXPECT_OK(aura_rollback_stats(r, &stats, sizeof stats));
  return stats;
}

static void log_effect(void *user, const aura_effect_t *effect) {
  char word[64];
  (void)user;
  EXPECT(effect->kind == 5 && effect->key == 6 && effect->payload_size == 4 && (uintptr_t)effect->payload % 16 == 0);
  snprintf(word, sizeof word, "%c%d", "+=-"[effect->stage], (int)*(const int32_t *)effect->payload);
  log_word(word);
}

static void a_wrong_prediction_reruns_and_settles_the_effects(void) {
  aura_rollback_desc_t desc = rollback_desc(1);
  desc.on_effect = log_effect;
  start(desc);
  hold(0, 1);
  run_frames(s, 2);
  EXPECT_LOG("+1 +2");
  EXPECT_OK(confirm(1, 10));
  EXPECT_OK(confirm(0, 0));
  EXPECT_OK(aura_scheduler_frame(s, 0, 0));
  EXPECT_LOG("rerun =1 -2");
  EXPECT(sum == 12 && progress().confirmed_ticks == 2 && progress().last_depth == 1);
  end();
}

static aura_status_t guess_by_age(void *user, const aura_prediction_t *prediction, void *input, size_t size) {
  int32_t guess = 100 * (int32_t)prediction->age;
  (void)user;
  EXPECT(prediction->player == 1 && size == sizeof guess);
  memcpy(input, &guess, sizeof guess);
  return AURA_OK;
}

static void the_window_stalls_a_predictor_until_the_player_is_dropped(void) {
  aura_rollback_desc_t desc = rollback_desc(1);
  desc.window = 2;
  desc.predict = guess_by_age;
  start(desc);
  run_frames(s, 5);
  EXPECT(sum == 300 && progress().predicted_ticks == 2 && progress().stalled_frames == 3);
  EXPECT_OK(aura_rollback_drop_player(r, 1, 0));
  run_frames(s, 1);
  EXPECT(sum == 0 && progress().confirmed_ticks == 3);
  end();
}

static void bad_inputs_and_descriptors_are_refused_by_name(void) {
  aura_rollback_desc_t desc = rollback_desc(1);
  aura_rollback_state_desc_t state = state_named("empty");
  aura_rollback_t *second = NULL;
  int32_t input = 77;
  start(desc);
  EXPECT_STATUS(AURA_ERR_LIFECYCLE, aura_rollback_create(s, NULL, &second));
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "'empty' needs either", aura_rollback_add_state(r, &state));
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "input_size is 4", aura_rollback_set_input(r, 0, &input, 2));
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "is local", aura_rollback_confirm_input(r, 0, 0, &input, 4));
  EXPECT_ERROR(AURA_ERR_LIFECYCLE, "outside a tick", aura_rollback_input(r, 0, &input, 4));
  EXPECT_ERROR(AURA_ERR_NOT_FOUND, "not fixed yet", aura_rollback_local_input(r, 0, 0, &input, 4));
  EXPECT(input == 77 && second == NULL);
  EXPECT_OK(confirm(600, 1));
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "contradicts", confirm(600, 2));
  EXPECT_ERROR(AURA_ERR_LIMIT, "ten seconds", confirm(601, 1));
  EXPECT_OK(aura_rollback_destroy(r));
  desc.check_distance = desc.window + 1;
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "check_distance", aura_rollback_create(s, &desc, &second));
  EXPECT_OK(aura_scheduler_destroy(s));
}

static void inputs_and_commands_can_be_sent_and_received(void) {
  aura_rollback_desc_t desc = rollback_desc(1);
  int32_t sent = 0;
  desc.input_delay = 1;
  start(desc);
  hold(0, 3);
  EXPECT_OK(aura_rollback_push_command(r, 0, 0, "mine", 5));
  run_frames(s, 1);
  EXPECT(progress().local_input_ticks == 2);
  EXPECT_OK(aura_rollback_local_input(r, 0, 1, &sent, sizeof sent));
  EXPECT_OK(aura_rollback_local_commands(r, 0, 1, obey, NULL));
  EXPECT(sent == 3 && sum == 0);
  run_frames(s, 1);
  EXPECT_LOG("mine:0 mine:0");
  EXPECT_OK(aura_rollback_confirm_command(r, 1, 1, 0, "theirs", 7));
  EXPECT_OK(aura_scheduler_frame(s, 0, 0));
  EXPECT_LOG("rerun mine:0 theirs:1");
  end();
}

static size_t trail;

static aura_status_t lengthen(void *user, const aura_frame_context_t *ctx) {
  (void)user, (void)ctx;
  trail += 100;
  return AURA_OK;
}

static aura_status_t save_trail(void *user, void *buffer, size_t capacity, size_t *size) {
  (void)user;
  *size = trail;
  if (trail > capacity) return AURA_ERR_BUFFER_TOO_SMALL;
  memset(buffer, 'x', trail);
  return AURA_OK;
}

/* It loads wrongly once the trail is long. */
static aura_status_t load_trail(void *user, const void *data, size_t size) {
  (void)user;
  EXPECT(size == 0 || ((const char *)data)[size - 1] == 'x');
  trail = size + (size >= 300);
  return AURA_OK;
}

static void log_desync(void *user, const aura_desync_t *desync) {
  (void)user;
  EXPECT(desync->tick == 3 && !*desync->system && !*desync->other_system);
  EXPECT_CONTAINS(desync->text, "loads wrongly");
  log_word(desync->state);
}

static void a_part_may_grow_and_a_bad_load_is_named(void) {
  aura_rollback_desc_t desc = rollback_desc(3);
  aura_rollback_state_desc_t state = state_named("trail");
  desc.check_distance = 1;
  desc.flags = AURA_ROLLBACK_HASH_SYSTEMS;
  desc.on_desync = log_desync;
  start(desc);
  trail = 0;
  state.save = save_trail;
  state.load = load_trail;
  EXPECT_OK(aura_rollback_add_state(r, &state));
  add_in(s, AURA_PHASE_FIXED, lengthen, NULL);
  run_frames(s, 6);
  EXPECT_LOG("rerun rerun rerun rerun trail rerun");
  end();
}

static void each_user_is_released_once_whichever_ends_first(void) {
  for (int scheduler_first = 0; scheduler_first < 2; scheduler_first++) {
    aura_rollback_desc_t desc = rollback_desc(1);
    aura_rollback_state_desc_t state = state_named("sum");
    desc.user = (void *)"rollback";
    state.user = (void *)"part";
    desc.release = state.release = log_release;
    start(desc);
    state.memory = &trail;
    state.size = sizeof trail;
    EXPECT_STATUS(AURA_ERR_DUPLICATE, aura_rollback_add_state(r, &state));
    state.name = "trail";
    EXPECT_OK(aura_rollback_add_state(r, &state));
    run_frames(s, 1);
    EXPECT_OK(scheduler_first ? aura_scheduler_destroy(s) : aura_rollback_destroy(r));
    EXPECT_STATUS(scheduler_first ? AURA_ERR_DISPOSED : AURA_ERR_INVALID_HANDLE, confirm(0, 0));
    EXPECT_LOG("~rollback ~part");
    EXPECT_OK(scheduler_first ? aura_rollback_destroy(r) : aura_scheduler_destroy(s));
    EXPECT_LOG("");
  }
}

static aura_status_t supply_timer(void *id, const char *name, aura_id_t timer, aura_timer_callback_t *out) {
  EXPECT_TEXT(name, "fuse");
  EXPECT(timer == *(aura_id_t *)id);
  out->run = say;
  out->user = (void *)"boom";
  out->release = log_release;
  return AURA_OK;
}

static void a_joiner_goes_on_from_an_export(void) {
  unsigned char bytes[512];
  size_t size = 0;
  aura_id_t id = 0;
  aura_timer_desc_t timer;
  start(rollback_desc(3));
  aura_timer_desc_init(&timer, sizeof timer);
  timer.clock = AURA_TIMER_CLOCK_TICKS;
  timer.delay_ticks = 4;
  timer.name = "fuse";
  timer.run = say;
  EXPECT_OK(aura_scheduler_add_timer(s, &timer, &id));
  hold(0, 5);
  run_frames(s, 3);
  EXPECT_STATUS(AURA_ERR_BUFFER_TOO_SMALL, aura_rollback_export_state(r, NULL, 0, &size));
  EXPECT(size <= sizeof bytes);
  EXPECT_OK(aura_rollback_export_state(r, bytes, size, NULL));
  end();

  start(rollback_desc(3));
  EXPECT_STATUS(AURA_ERR_CORRUPT, aura_rollback_import_state(r, bytes, size - 1, supply_timer, &id));
  EXPECT_ERROR(AURA_ERR_CALLBACK, "'fuse'", aura_rollback_import_state(r, bytes, size, NULL, NULL));
  EXPECT(sum == 0);
  EXPECT_OK(aura_rollback_import_state(r, bytes, size, supply_timer, &id));
  EXPECT(sum == 15 && stats_of(s).tick == 3);
  run_frames(s, 1);
  EXPECT_LOG("boom ~boom");
  end();
}

static aura_status_t log_pending(void *commands, const aura_frame_context_t *ctx) {
  uint64_t count = 0;
  (void)ctx;
  EXPECT_OK(aura_commands_pending((aura_commands_t *)commands, &count));
  log_word(count > 0 ? "some" : "none");
  return AURA_OK;
}

static void a_parallel_system_does_not_count_the_commands_of_later_ticks(void) {
  aura_rollback_desc_t desc = rollback_desc(3);
  aura_commands_t *commands = NULL;
  aura_system_desc_t system;
  desc.check_distance = 1;
  start(desc);
  EXPECT_OK(aura_scheduler_commands(s, &commands));
  system = system_in(AURA_PHASE_FIXED, log_pending, commands);
  system.flags = AURA_SYSTEM_PARALLEL;
  add_desc(s, system);
  run_frames(s, 1);
  EXPECT_OK(aura_commands_push(commands, 1, NULL, 0));
  EXPECT_OK(aura_scheduler_frame(s, 0, 0));
  EXPECT_LOG("none rerun none");
  end();
}

static aura_status_t rematch(void *user, const aura_event_t *event) {
  (void)user, (void)event;
  EXPECT_OK(aura_rollback_destroy(r));
  return aura_rollback_create(s, NULL, &r);
}

static aura_id_t match_over;

static aura_status_t end_match_and_push(void *events, const aura_frame_context_t *ctx) {
  if (ctx->frame > 1) return AURA_OK;
  EXPECT_OK(aura_events_emit((aura_events_t *)events, match_over, NULL, 0));
  return aura_rollback_push_command(r, 3, 1, NULL, 0);
}

static void a_command_that_waits_for_its_batch_does_not_reach_the_next_rollback(void) {
  aura_rollback_desc_t desc = rollback_desc(1 << 3);
  aura_engine_t *engine = NULL;
  aura_events_t *events = NULL;
  aura_system_desc_t system;
  EXPECT_OK(aura_engine_create(NULL, &engine));
  EXPECT_OK(aura_engine_scheduler(engine, &s));
  EXPECT_OK(aura_engine_events(engine, &events));
  EXPECT_OK(aura_events_resolve(events, "match over", 0, &match_over));
  EXPECT_OK(aura_events_on(events, match_over, rematch, NULL, NULL, NULL));
  desc.players = 4;
  EXPECT_OK(aura_rollback_create(s, &desc, &r));
  system = system_in(AURA_PHASE_UPDATE, end_match_and_push, events);
  system.flags = AURA_SYSTEM_PARALLEL;
  add_desc(s, system);
  run_frames(s, 2);
  EXPECT(progress().predicted_ticks == 1);
  EXPECT_OK(aura_rollback_destroy(r));
  EXPECT_OK(aura_engine_destroy(engine));
}

SUITE(rollback, CASE(a_command_that_waits_for_its_batch_does_not_reach_the_next_rollback),
      CASE(a_parallel_system_does_not_count_the_commands_of_later_ticks),
      CASE(a_wrong_prediction_reruns_and_settles_the_effects),
      CASE(the_window_stalls_a_predictor_until_the_player_is_dropped),
      CASE(bad_inputs_and_descriptors_are_refused_by_name), CASE(inputs_and_commands_can_be_sent_and_received),
      CASE(a_part_may_grow_and_a_bad_load_is_named), CASE(each_user_is_released_once_whichever_ends_first),
      CASE(a_joiner_goes_on_from_an_export))
