/* Parallel systems. The workers here all run on this thread; tests/schedule/workers.rs has real threads. */
#include "frames.h"

static aura_id_t add_parallel(aura_scheduler_t *scheduler, const char *name, const char *reads, const char *writes,
                              aura_system_fn run) {
  aura_system_desc_t desc = system_in(AURA_PHASE_UPDATE, run, name);
  desc.name = name, desc.flags = AURA_SYSTEM_PARALLEL;
  desc.reads = &reads, desc.reads_count = reads != NULL;
  desc.writes = &writes, desc.writes_count = writes != NULL;
  return add_desc(scheduler, desc);
}

static aura_workers_desc_t workers(uint32_t count, aura_spawn_fn spawn, const char *name) {
  aura_workers_desc_t desc;
  aura_workers_desc_init(&desc, sizeof desc);
  desc.count = count, desc.spawn = spawn, desc.user = (void *)name, desc.release = log_release;
  return desc;
}

static struct {
  aura_worker_fn run;
  void *token;
} postponed;

static void postpone(void *user, aura_worker_fn run, void *token) {
  log_word((const char *)user);
  postponed.run = run, postponed.token = token;
}

static void a_worker_may_run_after_its_scheduler_is_gone(void) {
  aura_scheduler_t *scheduler = new_scheduler();
  aura_workers_desc_t desc = workers(2, postpone, "spawn");
  add_parallel(scheduler, "a", NULL, NULL, say);
  add_parallel(scheduler, "b", NULL, NULL, say);
  EXPECT_OK(aura_scheduler_set_workers(scheduler, &desc));
  run_frames(scheduler, 1);
  EXPECT_OK(aura_scheduler_destroy(scheduler));
  postponed.run(postponed.token);
  EXPECT_LOG("spawn a b ~spawn");
}

static void workers_are_released_when_replaced_and_kept_when_refused(void) {
  aura_scheduler_t *scheduler = new_scheduler();
  aura_workers_desc_t none = workers(0, NULL, "none"), pool = workers(3, NULL, "pool"), many = workers(1025, NULL, "many");
  EXPECT_OK(aura_scheduler_set_workers(scheduler, &none));
  EXPECT_ERROR(AURA_ERR_LIMIT, "1025", aura_scheduler_set_workers(scheduler, &many));
  EXPECT_LOG("");
  EXPECT_OK(aura_scheduler_set_workers(scheduler, &pool));
  EXPECT_OK(aura_scheduler_set_workers(scheduler, NULL));
  EXPECT_LOG("~none ~pool");
  EXPECT_OK(aura_scheduler_dispose(scheduler));
  EXPECT_STATUS(AURA_ERR_DISPOSED, aura_scheduler_set_workers(scheduler, &pool));
  EXPECT_OK(aura_scheduler_destroy(scheduler));
  EXPECT_LOG("");
}

static void bad_names_are_refused(void) {
  aura_scheduler_t *scheduler = new_scheduler();
  aura_system_desc_t desc = system_in(AURA_PHASE_UPDATE, say, "a");
  const char *empty = "", *missing = NULL;
  desc.flags = AURA_SYSTEM_PARALLEL, desc.reads = &empty, desc.reads_count = 1;
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "`reads`", aura_scheduler_add_system(scheduler, &desc, NULL));
  desc.reads_count = 0, desc.writes = &missing, desc.writes_count = 1;
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "`writes`", aura_scheduler_add_system(scheduler, &desc, NULL));
  EXPECT_OK(aura_scheduler_destroy(scheduler));
}

static aura_events_t *bus;
static aura_id_t spoken;

static aura_status_t speak(void *name, const aura_frame_context_t *ctx) {
  char word[8];
  snprintf(word, sizeof word, "%s!", (const char *)name);
  log_word((const char *)name);
  EXPECT_OK(aura_events_emit(bus, spoken, word, sizeof word));
  memset(word, 0, sizeof word);
  EXPECT_ERROR(AURA_ERR_BUSY, "parallel", aura_scheduler_pause(ctx->scheduler));
  EXPECT_STATUS(AURA_ERR_BUSY, aura_events_clear(bus, spoken));
  return AURA_OK;
}

static aura_status_t hear(void *user, const aura_event_t *event) {
  (void)user;
  log_word((const char *)event->payload);
  return AURA_OK;
}

static void an_event_is_copied_and_emitted_when_the_batch_ends(void) {
  aura_engine_t *engine = NULL;
  aura_scheduler_t *scheduler = NULL;
  EXPECT_OK(aura_engine_create(NULL, &engine));
  EXPECT_OK(aura_engine_scheduler(engine, &scheduler));
  EXPECT_OK(aura_engine_events(engine, &bus));
  EXPECT_OK(aura_events_resolve(bus, "spoken", 8, &spoken));
  EXPECT_OK(aura_events_on(bus, spoken, hear, NULL, NULL, NULL));
  add_in(scheduler, AURA_PHASE_UPDATE, say, "first");
  add_parallel(scheduler, "a", NULL, NULL, speak);
  add_parallel(scheduler, "b", NULL, NULL, speak);
  add_parallel(scheduler, "c", NULL, NULL, speak);
  add_in(scheduler, AURA_PHASE_UPDATE, say, "last");
  run_frames(scheduler, 1);
  EXPECT_LOG("first a b c a! b! c! last");
  EXPECT_OK(aura_engine_destroy(engine));
}

static aura_status_t fail(void *name, const aura_frame_context_t *ctx) {
  say(name, ctx);
  return aura_set_error("on purpose");
}

static aura_status_t destroy(void *name, const aura_frame_context_t *ctx) {
  say(name, ctx);
  return aura_scheduler_destroy(ctx->scheduler);
}

static void failures_wait_for_the_batch_and_destroy_ends_it(void) {
  aura_scheduler_t *scheduler = new_scheduler();
  add_parallel(scheduler, "a", NULL, NULL, fail);
  add_parallel(scheduler, "b", NULL, NULL, fail);
  add_parallel(scheduler, "c", NULL, NULL, say);
  add_in(scheduler, AURA_PHASE_UPDATE, say, "alone");
  add_parallel(scheduler, "destroy", NULL, NULL, destroy);
  add_parallel(scheduler, "never", NULL, NULL, say);
  run_frames(scheduler, 1);
  EXPECT_LOG("a b c !a !b alone destroy");
}

static aura_status_t work(void *name, const aura_frame_context_t *ctx) {
  (void)ctx;
  test.now += strlen((const char *)name) * MILLISECOND;
  return AURA_OK;
}

static aura_status_t log_declarations(void *user, const aura_system_info_t *system) {
  (void)user;
  EXPECT(system->parallel == 1);
  if (system->reads_count == 1) log_word(system->reads[0]);
  if (system->writes_count == 1) log_word(system->writes[0]);
  return AURA_OK;
}

static aura_status_t log_path(void *user, const aura_batch_profile_t *batch) {
  (void)user;
  EXPECT(batch->systems == 3 && batch->runs == 2 && batch->workers == 1 && batch->phase == AURA_PHASE_UPDATE);
  EXPECT_NEAR(batch->work_ms, 13), EXPECT_NEAR(batch->critical_path_ms, 8), EXPECT_NEAR(batch->busy, 1);
  for (size_t i = 0; i < batch->critical_path_count; i++) log_word(batch->critical_path[i]);
  return AURA_OK;
}

static void the_plan_and_the_profile_explain_a_batch(void) {
  aura_scheduler_t *scheduler = new_scheduler();
  add_parallel(scheduler, "move", NULL, "bodies", work);
  add_parallel(scheduler, "think", "map", NULL, work);
  add_parallel(scheduler, "draw", "bodies", NULL, work);
  EXPECT_OK(aura_scheduler_plan(scheduler, log_declarations, NULL));
  EXPECT_LOG("bodies map bodies");
  EXPECT_OK(aura_scheduler_set_shuffle(scheduler, 1));
  EXPECT_OK(aura_scheduler_start_profiler(scheduler, NULL));
  run_frames(scheduler, 2);
  EXPECT_OK(aura_scheduler_profile_batches(scheduler, log_path, NULL));
  EXPECT_LOG("move draw");
  EXPECT_OK(aura_scheduler_destroy(scheduler));
}

static aura_tasks_t *queue;

static aura_status_t log_task(void *name) {
  log_word((const char *)name);
  return AURA_OK;
}

static aura_status_t post(void *name, const aura_frame_context_t *ctx) {
  (void)ctx;
  return aura_tasks_post(queue, log_task, name, log_release, NULL);
}

static struct {
  char bytes[1024];
  size_t size;
} tape;

static aura_status_t write_tape(void *user, const void *data, size_t size) {
  (void)user;
  memcpy(tape.bytes + tape.size, data, size);
  tape.size += size;
  return AURA_OK;
}

static void what_an_abandoned_batch_has_posted_is_released_at_once(void) {
  aura_engine_t *engine = NULL;
  aura_scheduler_t *scheduler = NULL;
  aura_replay_t *replay = NULL;
  aura_recording_desc_t recording;
  aura_system_desc_t desc = system_in(AURA_PHASE_FIXED, post, "task");
  EXPECT_OK(aura_engine_create(NULL, &engine));
  EXPECT_OK(aura_engine_scheduler(engine, &scheduler));
  EXPECT_OK(aura_engine_tasks(engine, &queue));
  aura_recording_desc_init(&recording, sizeof recording);
  recording.write = write_tape, tape.size = 0;
  EXPECT_OK(aura_scheduler_start_recording(scheduler, &recording));
  run_frames(scheduler, 2);
  EXPECT_OK(aura_scheduler_stop_recording(scheduler));
  EXPECT_OK(aura_replay_from_bytes(tape.bytes, tape.size, &replay));

  desc.flags = AURA_SYSTEM_PARALLEL;
  add_desc(scheduler, desc), add_desc(scheduler, desc);
  EXPECT_OK(aura_scheduler_pause(scheduler));
  EXPECT_OK(aura_scheduler_step_system(scheduler));
  run_frames(scheduler, 1);
  EXPECT_LOG("");
  EXPECT_OK(aura_scheduler_start_playback(scheduler, replay, NULL));
  EXPECT_LOG("~task");
  EXPECT_OK(aura_replay_destroy(replay));
  EXPECT_OK(aura_engine_destroy(engine));
  EXPECT_LOG("");
}

SUITE(parallel, CASE(a_worker_may_run_after_its_scheduler_is_gone),
      CASE(workers_are_released_when_replaced_and_kept_when_refused), CASE(bad_names_are_refused),
      CASE(an_event_is_copied_and_emitted_when_the_batch_ends), CASE(failures_wait_for_the_batch_and_destroy_ends_it),
      CASE(the_plan_and_the_profile_explain_a_batch), CASE(what_an_abandoned_batch_has_posted_is_released_at_once))
