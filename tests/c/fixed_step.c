/* Settings, the clamp, the snap, the pause, the context and the accumulator. */
#include "frames.h"

static aura_scheduler_settings_t settings_of(aura_scheduler_t *s) {
  aura_scheduler_settings_t settings;
  memset(&settings, 0, sizeof settings);
  EXPECT_OK(aura_scheduler_settings(s, &settings, sizeof settings));
  return settings;
}

static void settings_have_defaults_and_can_change(void) {
  aura_scheduler_t *s = NULL;
  EXPECT_OK(aura_scheduler_create(NULL, &s));
  aura_scheduler_settings_t is = settings_of(s);
  EXPECT(is.fixed_dt == STEP && is.max_substeps == 4 && is.max_frame_seconds == 0.25 && is.snap_ms == 0.25);
  EXPECT(is.budget_ms == 4 && is.time_scale == 1 && !is.paused && is.smoothing == AURA_SMOOTHING_OFF);
  EXPECT_OK(aura_scheduler_frame(s, STEP / 4, 0));
  EXPECT_OK(aura_scheduler_set_fixed_dt(s, 0.5));
  EXPECT_NEAR(stats_of(s).alpha, 0.25);
  EXPECT_OK(aura_scheduler_set_max_substeps(s, 9));
  EXPECT_OK(aura_scheduler_set_max_frame_seconds(s, 2));
  EXPECT_OK(aura_scheduler_set_snap_ms(s, 0));
  EXPECT_OK(aura_scheduler_set_time_scale(s, -1));
  EXPECT_OK(aura_scheduler_pause(s));
  EXPECT_STATUS(AURA_ERR_INVALID_ARGUMENT, aura_scheduler_set_fixed_dt(s, 0));
  is = settings_of(s);
  EXPECT(is.fixed_dt == 0.5 && is.max_substeps == 9 && is.max_frame_seconds == 2 && is.snap_ms == 0);
  EXPECT(is.time_scale == 0 && is.paused);
  EXPECT_OK(aura_scheduler_set_time_scale(s, NAN));
  EXPECT(settings_of(s).time_scale == 1);
  EXPECT_OK(aura_scheduler_destroy(s));
}

#define EXPECT_REFUSED(field, value)                                                    \
  do {                                                                                  \
    aura_scheduler_desc_t desc = logging_desc();                                        \
    aura_scheduler_t *s = NULL;                                                         \
    desc.field = value;                                                                 \
    desc.user = "user";                                                                 \
    desc.release = log_release;                                                         \
    EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, #field, aura_scheduler_create(&desc, &s)); \
    EXPECT(s == NULL);                                                                  \
  } while (0)

static void a_bad_setting_is_refused_by_name(void) {
  EXPECT_REFUSED(fixed_dt, 0);
  EXPECT_REFUSED(fixed_dt, INFINITY);
  EXPECT_REFUSED(max_substeps, 0);
  EXPECT_REFUSED(max_frame_seconds, -1);
  EXPECT_REFUSED(snap_ms, NAN);
  EXPECT_REFUSED(budget_ms, -1);
  EXPECT_REFUSED(time_scale, NAN);
  EXPECT_REFUSED(smoothing, 3);
  EXPECT_REFUSED(reserved, 1);
  EXPECT_LOG("");
}

static void the_snap_carries_its_difference(void) {
  aura_scheduler_t *s = new_scheduler();
  aura_frame_context_t seen;
  add_in(s, AURA_PHASE_CLEANUP, copy_context, &seen);
  for (int i = 1; i <= 2; i++) {
    EXPECT_OK(aura_scheduler_frame(s, STEP + 0.0001, 0));
    EXPECT(seen.real_dt == STEP && seen.fixed_steps == 1);
    EXPECT_NEAR(stats_of(s).drift_seconds, i * 0.0001);
  }
  EXPECT_OK(aura_scheduler_frame(s, NAN, 0));
  EXPECT(seen.real_dt == 0);
  EXPECT_OK(aura_scheduler_frame(s, STEP + 0.0001, 0));
  EXPECT_NEAR(seen.real_dt, STEP + 0.0003);
  EXPECT_OK(aura_scheduler_frame(s, STEP - 0.0001, 0));
  EXPECT_OK(aura_scheduler_reset_clock(s));
  EXPECT(stats_of(s).drift_seconds == 0 && stats_of(s).alpha == 0);
  EXPECT_OK(aura_scheduler_destroy(s));
}

static void a_step_within_a_microsecond_runs_and_stays_owed(void) {
  aura_scheduler_t *s = new_scheduler();
  EXPECT_OK(aura_scheduler_frame(s, STEP - 2e-6, AURA_FRAME_EXACT));
  EXPECT(stats_of(s).tick == 0);
  EXPECT_OK(aura_scheduler_frame(s, 1.5e-6, AURA_FRAME_EXACT));
  EXPECT(stats_of(s).tick == 1 && stats_of(s).alpha == 0);
  EXPECT_NEAR(stats_of(s).pending_seconds, -0.5e-6);
  EXPECT_OK(aura_scheduler_set_fixed_dt(s, 1000));
  EXPECT_OK(aura_scheduler_frame(s, 1000 - 2e-6, AURA_FRAME_EXACT));
  EXPECT(stats_of(s).tick == 1 && (float)stats_of(s).alpha < 1.0f);
  EXPECT_OK(aura_scheduler_destroy(s));
}

static void thirty_days_lose_no_tick(void) {
  aura_accumulator_t *accumulator = NULL;
  aura_steps_t steps;
  uint64_t ticks = 0;
  EXPECT_OK(aura_accumulator_create(STEP, 1000000, &accumulator));
  for (int i = 0; i < 30 * 24 * 7; i++) {
    EXPECT_OK(aura_accumulator_add(accumulator, 3600.0 / 7, &steps, sizeof steps));
    ticks += steps.count;
  }
  EXPECT(ticks == 155520000);
  EXPECT_OK(aura_accumulator_reset(accumulator));
  EXPECT_OK(aura_accumulator_set_fixed_dt(accumulator, 0.1));
  EXPECT_OK(aura_accumulator_set_max_substeps(accumulator, 2));
  EXPECT_OK(aura_accumulator_add(accumulator, 0.25, &steps, sizeof steps));
  EXPECT(steps.count == 2 && steps.dropped_seconds == 0);
  EXPECT_NEAR(steps.alpha, 0.5);
  EXPECT_OK(aura_accumulator_add(accumulator, 0.3, &steps, sizeof steps));
  EXPECT(steps.count == 2 && steps.alpha == 0);
  EXPECT_NEAR(steps.dropped_seconds, 0.15);
  EXPECT_OK(aura_accumulator_destroy(accumulator));
}

static aura_status_t say_counters(void *user, const aura_frame_context_t *ctx) {
  char word[64];
  (void)user;
  snprintf(word, sizeof word, "%c:%d/%d/%d", *aura_phase_name(ctx->phase), (int)ctx->tick, ctx->substep, ctx->fixed_steps);
  log_word(word);
  test.now += MILLISECOND;
  return AURA_OK;
}

static void the_context_counts_ticks_and_the_stats_time_phases(void) {
  aura_scheduler_t *s = new_scheduler();
  add_in(s, AURA_PHASE_INPUT, say_counters, NULL);
  add_in(s, AURA_PHASE_FIXED, say_counters, NULL);
  add_in(s, AURA_PHASE_UPDATE, say_counters, NULL);
  EXPECT_OK(aura_scheduler_set_tick(s, 100));
  EXPECT_OK(aura_scheduler_frame(s, 2 * STEP, 0));
  EXPECT_LOG("I:100/0/0 F:100/0/2 F:101/1/2 U:102/0/2");
  aura_scheduler_stats_t stats = stats_of(s);
  EXPECT(stats.substeps_last_frame == 2 && stats.phase_ms[AURA_PHASE_FIXED] == 2);
  EXPECT(stats.phase_ms[AURA_PHASE_INPUT] == 1 && stats.phase_ms[AURA_PHASE_RENDER] == 0);
  EXPECT_OK(aura_scheduler_destroy(s));
}

static aura_status_t pause_own(void *user, const aura_frame_context_t *ctx) {
  (void)user;
  return aura_scheduler_pause(ctx->scheduler);
}

static void the_pause_is_read_just_before_fixed(void) {
  aura_scheduler_t *s = new_scheduler();
  add_in(s, AURA_PHASE_FIXED, pause_own, NULL);
  add_in(s, AURA_PHASE_UPDATE, say, "update");
  EXPECT_OK(aura_scheduler_frame(s, 2 * STEP, 0));
  EXPECT_LOG("update");
  EXPECT_OK(aura_scheduler_resume(s));
  add_in(s, AURA_PHASE_TASKS, pause_own, NULL);
  run_frames(s, 1);
  EXPECT_LOG("");
  EXPECT(stats_of(s).tick == 1);
  EXPECT_OK(aura_scheduler_destroy(s));
}

static void advance_ignores_the_scale_and_has_limits(void) {
  aura_scheduler_t *s = new_scheduler();
  EXPECT_OK(aura_scheduler_frame(s, 0.9 * STEP, 0));
  EXPECT_OK(aura_scheduler_set_time_scale(s, 0));
  EXPECT_OK(aura_scheduler_advance(s, 0.001, 1.5 * STEP));
  EXPECT(stats_of(s).frame == 2 && stats_of(s).tick == 1 && stats_of(s).alpha == 0);
  EXPECT_OK(aura_scheduler_advance(s, 0, STEP));
  EXPECT_OK(aura_scheduler_pause(s));
  EXPECT_OK(aura_scheduler_advance(s, 1, -1));
  EXPECT_ERROR(AURA_ERR_LIMIT, "a day", aura_scheduler_advance(s, 86401, 1));
  EXPECT_ERROR(AURA_ERR_LIMIT, "steps", aura_scheduler_advance(s, 1, 1e-300));
  EXPECT(stats_of(s).frame == 62 && stats_of(s).tick == 1);
  EXPECT_OK(aura_scheduler_destroy(s));
}

SUITE(fixed_step, CASE(settings_have_defaults_and_can_change), CASE(a_bad_setting_is_refused_by_name),
      CASE(the_snap_carries_its_difference), CASE(a_step_within_a_microsecond_runs_and_stays_owed),
      CASE(thirty_days_lose_no_tick), CASE(the_context_counts_ticks_and_the_stats_time_phases),
      CASE(the_pause_is_read_just_before_fixed), CASE(advance_ignores_the_scale_and_has_limits))
