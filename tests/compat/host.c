/* A program from the time of the first release. It is compiled against each frozen header, so it uses nothing newer. */
#include "check.h"

typedef struct {
  aura_commands_t *commands;
  uint64_t ticks, sum, tasks, units, frames, releases;
} game_t;

static void release(void *user) { ((game_t *)user)->releases++; }

static aura_status_t apply(void *user, const aura_command_t *command) {
  CHECK(command->kind == 7 && command->tick == 2 && command->payload_size == sizeof(uint64_t));
  ((game_t *)user)->sum += *(const uint64_t *)command->payload;
  return AURA_OK;
}

static aura_status_t simulate(void *user, const aura_frame_context_t *ctx) {
  game_t *game = user;
  CHECK(ctx->phase == AURA_PHASE_FIXED && ctx->dt == 0.125 && ctx->tick == game->ticks++ && ctx->simulated);
  return aura_commands_take(game->commands, ctx->tick, apply, game);
}

static aura_status_t task(void *user) { return ((game_t *)user)->tasks++, AURA_OK; }

static uint64_t pending(void *user, uint64_t frame) { return (void)frame, 1 - ((game_t *)user)->units; }

static aura_status_t drain(void *user, const aura_deadline_t *deadline, uint64_t *ran) {
  (void)deadline;
  *ran = ++((game_t *)user)->units;
  return AURA_OK;
}

static aura_status_t on_frame(void *user, const aura_event_t *event) {
  CHECK(event->payload_size >= sizeof(aura_frame_context_t));
  ((game_t *)user)->frames = ((const aura_frame_context_t *)event->payload)->frame;
  return AURA_OK;
}

static void run_engine(void) {
  game_t game = {0};
  aura_engine_t *engine;
  aura_scheduler_t *scheduler;
  aura_budget_t *budget;
  aura_tasks_t *tasks;
  aura_events_t *events;
  aura_scheduler_desc_t settings;
  aura_engine_desc_t desc;
  aura_system_desc_t system;
  aura_queue_desc_t queue;
  aura_queue_vtable_t vtable = {.struct_size = sizeof vtable, .pending = pending, .run = drain};
  /* A newer library must not write past the struct that this program knows. */
  struct { aura_scheduler_stats_t stats; uint64_t fence; } out = {.fence = 99};
  uint64_t amount = 42;

  aura_scheduler_desc_init(&settings, sizeof settings);
  CHECK(settings.max_substeps == 4 && settings.budget_ms == 4);
  settings.fixed_dt = 0.125;
  aura_engine_desc_init(&desc, sizeof desc);
  desc.scheduler = &settings;
  OK(aura_engine_create(&desc, &engine));
  OK(aura_engine_scheduler(engine, &scheduler));
  OK(aura_engine_tasks(engine, &tasks));
  OK(aura_engine_events(engine, &events));
  OK(aura_scheduler_budget(scheduler, &budget));
  OK(aura_scheduler_commands(scheduler, &game.commands));

  aura_system_desc_init(&system, sizeof system);
  system.phase = AURA_PHASE_FIXED, system.name = "simulate", system.run = simulate;
  system.user = &game, system.release = release;
  OK(aura_scheduler_add_system(scheduler, &system, NULL));
  CHECK(aura_scheduler_add_system(scheduler, &system, NULL) == AURA_ERR_DUPLICATE);
  aura_queue_desc_init(&queue, sizeof queue);
  queue.vtable = &vtable, queue.user = &game, queue.release = release;
  OK(aura_budget_register(budget, &queue, NULL));
  OK(aura_tasks_post(tasks, task, &game, release, NULL));
  OK(aura_events_on(events, AURA_EVENT_FRAME, on_frame, &game, release, NULL));
  OK(aura_commands_push_at(game.commands, 2, 7, &amount, sizeof amount));

  for (int frame = 0; frame < 3; frame++) OK(aura_engine_step(engine, 0.1875));
  OK(aura_scheduler_stats(scheduler, &out.stats, sizeof out.stats));
  CHECK(out.stats.frame == 3 && out.stats.tick == 4 && out.stats.alpha == 0.5 && out.fence == 99);
  OK(aura_engine_destroy(engine));
  CHECK(game.ticks == 4 && game.sum == 42 && game.tasks == 1 && game.units == 1);
  CHECK(game.frames == 3 && game.releases == 4);
}

static void read_save(void) {
  aura_save_slot_t *slot;
  aura_save_slot_info_t info;
  OK(aura_save_slot_read("tests/fixtures/container-1-binary.sav", &slot));
  OK(aura_save_slot_info(slot, &info, sizeof info));
  CHECK(info.format == AURA_SAVE_FORMAT_BINARY && info.data_size > 0 && !info.from_backup);
  OK(aura_save_slot_destroy(slot));
}

int main(void) {
  CHECK(aura_version() >= AURA_VERSION);
  run_engine();
  read_save();
  CHECK(aura_live_handles() == 0);
  return 0;
}
