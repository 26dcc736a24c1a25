/* Passes each struct of the first release that can grow, at the size that its frozen header gives it. */
#include "check.h"

/* A struct and the bytes after it, which a newer library must neither write nor take for fields. */
#define FENCED(type, name) \
  struct { type value; unsigned char fence[256]; } name; \
  memset(&name, 0xAA, sizeof name)
#define UNTOUCHED(name) for (size_t i = 0; i < sizeof name.fence; i++) CHECK(name.fence[i] == 0xAA)

/* `call` is refused when `desc` claims to be a byte shorter, and works at its real size. */
#define ACCEPTS(desc, call) \
  desc.struct_size--; \
  CHECK((call) == AURA_ERR_INVALID_ARGUMENT && strstr(aura_last_error(), "struct_size")); \
  desc.struct_size++; \
  OK(call)

/* The statement `fill` sets the fields of `desc` that `call` requires. */
#define TAKES(name, fill, call) \
  do { \
    FENCED(name##_t, fenced); \
    name##_t *desc = &fenced.value; \
    name##_init(desc, sizeof *desc); \
    UNTOUCHED(fenced); \
    fill; \
    ACCEPTS((*desc), call); \
  } while (0)

#define FILLS(name, function, ...) \
  do { \
    FENCED(name##_t, out); \
    CHECK(function(__VA_ARGS__, &out.value, sizeof out.value - 1) == AURA_ERR_INVALID_ARGUMENT); \
    OK(function(__VA_ARGS__, &out.value, sizeof out.value)); \
    CHECK(out.value.struct_size == sizeof out.value); \
    UNTOUCHED(out); \
  } while (0)

static aura_status_t system_or_timer(void *user, const aura_frame_context_t *ctx) { return (void)user, (void)ctx, AURA_OK; }
static aura_status_t plugin(void *user, aura_engine_t *engine) { return (void)user, (void)engine, AURA_OK; }
static aura_status_t record(void *user, const void *data, size_t size) { return (void)user, (void)data, (void)size, AURA_OK; }
static uint64_t pending(void *user, uint64_t frame) { return (void)user, (void)frame, 0; }
static aura_status_t drain(void *user, const aura_deadline_t *deadline, uint64_t *ran) {
  return (void)user, (void)deadline, *ran = 0, AURA_OK;
}
static aura_status_t migrate(void *user, const char *json, size_t size, aura_save_output_t *result) {
  return (void)user, (void)json, (void)size, (void)result, AURA_OK;
}

static void scheduling(void) {
  aura_scheduler_t *scheduler;
  aura_accumulator_t *accumulator;
  aura_replay_t *replay;
  TAKES(aura_scheduler_desc, , aura_scheduler_create(desc, &scheduler));
  TAKES(aura_system_desc, desc->run = system_or_timer, aura_scheduler_add_system(scheduler, desc, NULL));
  TAKES(aura_timer_desc, desc->run = system_or_timer, aura_scheduler_add_timer(scheduler, desc, NULL));
  TAKES(aura_profiler_desc, , aura_scheduler_start_profiler(scheduler, desc));
  TAKES(aura_recording_desc, desc->write = record, aura_scheduler_start_recording(scheduler, desc));
  FILLS(aura_scheduler_stats, aura_scheduler_stats, scheduler);
  FILLS(aura_scheduler_settings, aura_scheduler_settings, scheduler);
  FILLS(aura_profile_stats, aura_scheduler_profile_stats, scheduler);
  FILLS(aura_recording_status, aura_scheduler_recording_status, scheduler);
  OK(aura_scheduler_stop_recording(scheduler));

  OK(aura_replay_open("tests/fixtures/replay-1.aurareplay", &replay));
  FILLS(aura_replay_info, aura_replay_info, replay);
  TAKES(aura_playback_desc, , aura_scheduler_start_playback(scheduler, replay, desc));
  FILLS(aura_playback_status, aura_scheduler_playback_status, scheduler);

  OK(aura_accumulator_create(0.125, 4, &accumulator));
  FILLS(aura_steps, aura_accumulator_add, accumulator, 0.25);
}

static void budgets(void) {
  aura_budget_t *budget;
  aura_jobs_t *jobs;
  aura_id_t queue;
  aura_queue_desc_t other;
  FENCED(aura_queue_vtable_t, vtable);
  vtable.value = (aura_queue_vtable_t){.struct_size = sizeof vtable.value, .pending = pending, .run = drain};
  TAKES(aura_budget_desc, , aura_budget_create(desc, &budget));
  TAKES(aura_queue_desc, desc->vtable = &vtable.value, aura_budget_register(budget, desc, &queue));
  aura_queue_desc_init(&other, sizeof other);
  other.vtable = &vtable.value, other.user = &other;
  ACCEPTS(vtable.value, aura_budget_register(budget, &other, NULL));
  TAKES(aura_jobs_desc, , aura_jobs_create(budget, desc, &jobs));
  FILLS(aura_budget_stats, aura_budget_stats, budget);
  FILLS(aura_queue_stats, aura_budget_queue_stats, budget, queue);
}

static void services(void) {
  aura_engine_t *engine;
  aura_diagnostics_t *diagnostics;
  aura_logger_t *logger;
  TAKES(aura_engine_desc, , aura_engine_create(desc, &engine));
  TAKES(aura_plugin_desc, (desc->name = "plugin", desc->init = plugin), aura_engine_add_plugin(engine, desc));
  FILLS(aura_engine_settings, aura_engine_settings, engine);
  TAKES(aura_diagnostics_desc, , aura_diagnostics_create(desc, &diagnostics));
  TAKES(aura_logger_desc, , aura_logger_create(desc, &logger));
}

static void saves(void) {
  aura_save_migrations_t *migrations;
  aura_save_schema_t *schema;
  aura_save_slot_t *slot;
  OK(aura_save_migrations_create(&migrations));
  OK(aura_save_schema_create("game", 2, &schema));
  OK(aura_save_slot_create("slot", &slot));
  TAKES(aura_save_migration_desc, (desc->from_version = 1, desc->to_version = 2, desc->run = migrate),
        aura_save_migrations_add(migrations, desc, NULL));
  TAKES(aura_save_field_desc, (desc->name = "gold", desc->kind = AURA_SAVE_KIND_INT32),
        aura_save_schema_add_field(schema, desc));
  FILLS(aura_save_slot_info, aura_save_slot_info, slot);
}

int main(void) {
  scheduling();
  budgets();
  services();
  saves();
  return 0;
}
