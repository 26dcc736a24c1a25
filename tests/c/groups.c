/* Groups, saved timers and stepping. tests/schedule has their finer points. */
#include "frames.h"

static aura_group_desc_t group_named(const char *name, aura_id_t parent) {
  aura_group_desc_t desc;
  aura_group_desc_init(&desc, sizeof desc);
  desc.name = name;
  desc.parent = parent;
  desc.user = (void *)name;
  desc.release = log_release;
  return desc;
}

static aura_id_t add_group(aura_scheduler_t *s, aura_group_desc_t desc) {
  aura_id_t id = 0;
  EXPECT_OK(aura_scheduler_add_group(s, &desc, &id));
  return id;
}

static aura_system_desc_t member(const char *name, aura_id_t group) {
  aura_system_desc_t desc = system_in(AURA_PHASE_FIXED, say, name);
  desc.name = name;
  desc.group = group;
  desc.release = log_release;
  return desc;
}

static aura_id_t add_timer(aura_scheduler_t *s, const char *name, aura_id_t group, aura_release_fn release) {
  aura_timer_desc_t desc;
  aura_id_t id = 0;
  aura_timer_desc_init(&desc, sizeof desc);
  desc.name = name;
  desc.group = group;
  desc.delay_ticks = desc.interval_ticks = 10;
  desc.run = say;
  desc.user = (void *)name;
  desc.release = release;
  EXPECT_OK(aura_scheduler_add_timer(s, &desc, &id));
  return id;
}

static aura_scheduler_t *current;
static aura_id_t doomed;

static aura_status_t remove_doomed(void *user, const aura_frame_context_t *ctx) {
  EXPECT_OK(aura_scheduler_remove_group(ctx->scheduler, doomed));
  return say(user, ctx);
}

/* Each call that changes a scheduler between frames also releases what is waiting. */
static void release_and_call(void *name) {
  log_release(name);
  aura_scheduler_set_time_scale(current, 1);
}

static void a_group_is_released_after_all_that_it_owned(void) {
  for (int way = 0; way < 3; way++) {
    aura_scheduler_t *s = current = new_scheduler();
    doomed = add_group(s, group_named("level", 0));
    aura_id_t room = add_group(s, group_named("room", doomed));
    add_desc(s, member("ai", room));
    add_timer(s, "one", room, release_and_call);
    add_timer(s, "two", room, log_release);
    if (way == 0) EXPECT_OK(aura_scheduler_remove_group(s, doomed));
    if (way == 1) EXPECT_OK(aura_scheduler_dispose(s));
    if (way == 2) {
      add_in(s, AURA_PHASE_INPUT, remove_doomed, "removed");
      run_frames(s, 1);
    }
    EXPECT_CONTAINS(test.log, "~one");
    EXPECT_CONTAINS(test.log, "~two");
    EXPECT_CONTAINS(test.log, "~ai");
    EXPECT_TEXT(strstr(test.log, "~room"), "~room ~level ");
    test.log[0] = 0;
    EXPECT_OK(aura_scheduler_destroy(s));
    EXPECT_LOG("");
  }
}

static void release_and_remove(void *name) {
  aura_scheduler_remove_group(current, doomed);
  aura_scheduler_stop_playback(current); /* Unlike most calls, this one works during a dispose. */
  log_release(name);
}

static void a_group_outlasts_the_releases_that_are_in_progress(void) {
  for (int way = 0; way < 3; way++) {
    aura_scheduler_t *s = current = new_scheduler();
    doomed = add_group(s, group_named("level", 0));
    aura_id_t room = add_group(s, group_named("room", doomed));
    aura_system_desc_t first = member("a", room);
    if (way == 0) first.release = release_and_remove;
    add_desc(s, first);
    add_desc(s, member("b", room));
    aura_id_t timer = add_timer(s, "one", room, way == 0 ? NULL : release_and_remove);
    if (way == 0) EXPECT_OK(aura_scheduler_remove_group(s, room));
    if (way == 1) EXPECT_OK(aura_scheduler_cancel_timer(s, timer));
    if (way == 2) EXPECT_OK(aura_scheduler_dispose(s));
    EXPECT_LOG(way == 0 ? "~a ~b ~room ~level" : "~a ~b ~one ~room ~level");
    EXPECT_OK(aura_scheduler_destroy(s));
  }
}

static void release_and_load(void *name) {
  log_release(name);
  add_desc(current, member("ai", add_group(current, group_named("level", 0))));
}

static void a_release_may_load_the_next_level_under_the_same_names(void) {
  aura_scheduler_t *s = current = new_scheduler();
  aura_group_desc_t desc = group_named("level", 0);
  desc.release = release_and_load;
  aura_id_t level = add_group(s, desc);
  add_desc(s, member("ai", level));
  run_frames(s, 1);
  EXPECT_OK(aura_scheduler_remove_group(s, level));
  run_frames(s, 1);
  EXPECT_LOG("ai ~ai ~level ai");
  EXPECT_OK(aura_scheduler_destroy(s));
}

static void a_refused_group_releases_nothing(void) {
  aura_scheduler_t *s = new_scheduler();
  aura_group_desc_t desc = group_named("level", 0);
  desc.flags = 2;
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "flags", aura_scheduler_add_group(s, &desc, NULL));
  desc = group_named("level", UINT64_MAX);
  EXPECT_ERROR(AURA_ERR_NOT_FOUND, "no group", aura_scheduler_add_group(s, &desc, NULL));
  EXPECT_OK(aura_scheduler_destroy(s));
  EXPECT_LOG("");
}

/* In tick 0 it leaves the answer as it is. */
static aura_status_t yes_no_fail(void *user, const aura_frame_context_t *ctx, uint32_t *runs) {
  (void)user;
  if (ctx->tick == 1) *runs = 0;
  return ctx->tick == 2 ? aura_set_error("on purpose") : AURA_OK;
}

static aura_status_t log_group(void *user, const aura_group_info_t *group) {
  char word[64];
  (void)user;
  snprintf(word, sizeof word, "%s:%u%u%u", group->name, group->enabled, group->active, group->flags);
  log_word(word);
  return AURA_OK;
}

static void a_condition_starts_as_yes(void) {
  aura_scheduler_t *s = new_scheduler();
  aura_group_desc_t desc = group_named("level", 0);
  desc.condition = yes_no_fail;
  aura_id_t level = add_group(s, desc);
  add_desc(s, member("ai", level));
  run_frames(s, 4);
  EXPECT_LOG("ai !group:level ai");
  desc = group_named(NULL, level);
  desc.flags = AURA_GROUP_REAL_TIME;
  desc.release = NULL;
  add_group(s, desc);
  EXPECT_OK(aura_scheduler_set_group_enabled(s, level, 0));
  EXPECT_OK(aura_scheduler_groups(s, log_group, NULL));
  EXPECT_LOG("level:000 group#2:101");
  EXPECT_OK(aura_scheduler_destroy(s));
}

static aura_status_t log_timer(void *user, const char *name, const aura_timer_info_t *timer) {
  char word[64];
  (void)user;
  snprintf(word, sizeof word, "%s:%d/%d", name, (int)timer->remaining_ticks, (int)timer->interval_ticks);
  log_word(word);
  return AURA_OK;
}

static void timers_are_listed_with_what_is_left(void) {
  aura_scheduler_t *s = new_scheduler();
  aura_timer_info_t info;
  aura_id_t wave = add_timer(s, "wave", 0, NULL);
  add_timer(s, "storm", 0, NULL);
  run_frames(s, 3);
  EXPECT_OK(aura_scheduler_reschedule_timer(s, wave, 1.5 * STEP));
  EXPECT_OK(aura_scheduler_timer_info(s, wave, &info, sizeof info));
  EXPECT_NEAR(info.remaining_seconds, 1.5 * STEP);
  EXPECT_OK(aura_scheduler_timers(s, log_timer, NULL));
  EXPECT_LOG("storm:7/10 wave:2/10");
  EXPECT_OK(aura_scheduler_destroy(s));
}

static aura_status_t log_system(void *user, const aura_system_info_t *system) {
  (void)user;
  log_word(system->before_count > 0 ? system->before[0] : "last");
  return AURA_OK;
}

static void stepping_shows_the_next_system(void) {
  aura_scheduler_t *s = new_scheduler();
  const char *before[] = {"b", "absent"};
  aura_system_desc_t first = member("a", 0);
  first.before = before;
  first.before_count = 2;
  first.flags = AURA_SYSTEM_OPTIONAL_DEPENDENCIES;
  add_desc(s, member("b", 0));
  add_desc(s, first);
  EXPECT_ERROR(AURA_ERR_LIFECYCLE, "pause", aura_scheduler_step_system(s));
  EXPECT_OK(aura_scheduler_pause(s));
  EXPECT_OK(aura_scheduler_next_system(s, log_system, NULL));
  EXPECT_OK(aura_scheduler_step_system(s));
  run_frames(s, 2);
  EXPECT_OK(aura_scheduler_next_system(s, log_system, NULL));
  EXPECT_LOG("b a last");
  EXPECT_OK(aura_scheduler_destroy(s));
  EXPECT_LOG("~b ~a");
}

SUITE(groups, CASE(a_group_is_released_after_all_that_it_owned),
      CASE(a_group_outlasts_the_releases_that_are_in_progress),
      CASE(a_release_may_load_the_next_level_under_the_same_names), CASE(a_refused_group_releases_nothing),
      CASE(a_condition_starts_as_yes), CASE(timers_are_listed_with_what_is_left), CASE(stepping_shows_the_next_system))
