/* A C host of Aura, with the default settings. It checks every status. */
#include "../../bench.h"
#include "work.h"

aura_scheduler_t *host_scheduler(void) {
  aura_scheduler_t *scheduler;
  MUST(aura_scheduler_create(NULL, &scheduler));
  return scheduler;
}

void host_scheduler_end(aura_scheduler_t *scheduler) { MUST(aura_scheduler_destroy(scheduler)); }

/* `name` and `after` may be NULL. */
aura_id_t host_add(aura_scheduler_t *scheduler, uint64_t *counter, const char *name, const char *after) {
  aura_id_t id;
  aura_system_desc_t desc;
  aura_system_desc_init(&desc, sizeof desc);
  desc.phase = AURA_PHASE_UPDATE, desc.run = count_call, desc.user = counter;
  desc.name = name, desc.after = &after, desc.after_count = after != NULL;
  MUST(aura_scheduler_add_system(scheduler, &desc, &id));
  return id;
}

void host_workers(aura_scheduler_t *scheduler, uint32_t count) {
  aura_workers_desc_t desc;
  aura_workers_desc_init(&desc, sizeof desc);
  desc.count = count;
  MUST(aura_scheduler_set_workers(scheduler, &desc));
}

/* `names` has those that it reads, and then those that it writes. With no `run`, `user` is a counter. */
void host_add_declared(aura_scheduler_t *scheduler, aura_system_fn run, void *user, bool parallel,
                       const char *const *names, size_t reads, size_t writes) {
  aura_system_desc_t desc;
  aura_system_desc_init(&desc, sizeof desc);
  desc.run = run ? run : count_call, desc.user = user, desc.flags = parallel ? AURA_SYSTEM_PARALLEL : 0;
  desc.reads = names, desc.reads_count = reads, desc.writes = names + reads, desc.writes_count = writes;
  MUST(aura_scheduler_add_system(scheduler, &desc, NULL));
}

void host_remove(aura_scheduler_t *scheduler, aura_id_t id) { MUST(aura_scheduler_remove_system(scheduler, id)); }

void host_frames(aura_scheduler_t *scheduler, uint64_t frames) {
  while (frames-- > 0) MUST(aura_scheduler_frame(scheduler, 1.0 / 60, 0));
}

aura_events_t *host_events(uint64_t *counters, size_t count, aura_id_t *event) {
  aura_events_t *events;
  MUST(aura_events_create(&events));
  MUST(aura_events_resolve(events, "hit", sizeof(uint64_t), event));
  for (size_t i = 0; i < count; i++) MUST(aura_events_on(events, *event, add_payload, &counters[i], NULL, NULL));
  return events;
}

void host_events_end(aura_events_t *events) { MUST(aura_events_destroy(events)); }

void host_emits(aura_events_t *events, aura_id_t event, uint64_t emits) {
  const uint64_t one = 1;
  while (emits-- > 0) MUST(aura_events_emit(events, event, &one, sizeof one));
}

typedef struct {
  bool (*frame)(void *user);
  void *user;
  bool measuring;
} paced_t;

static aura_status_t paced_frame(void *user, const aura_frame_context_t *ctx) {
  paced_t *paced = user;
  return paced->measuring && paced->frame(paced->user) ? AURA_OK : aura_scheduler_stop(ctx->scheduler);
}

/* Calls `begin`, then has `run` call `frame` at `fps` until it returns false. */
void host_run(double fps, void (*begin)(void *user), bool (*frame)(void *user), void *user) {
  paced_t paced = {frame, user, false};
  aura_scheduler_t *scheduler = host_scheduler();
  aura_system_desc_t desc;
  aura_system_desc_init(&desc, sizeof desc);
  desc.phase = AURA_PHASE_PLATFORM, desc.run = paced_frame, desc.user = &paced;
  MUST(aura_scheduler_add_system(scheduler, &desc, NULL));
  MUST(aura_scheduler_set_target_fps(scheduler, fps));
  /* The deadlines count from inside `run`, and the time from `begin` to there reads as lateness. A run of one frame
   * warms that path. */
  MUST(aura_scheduler_run(scheduler));
  paced.measuring = true;
  begin(user);
  MUST(aura_scheduler_run(scheduler));
  host_scheduler_end(scheduler);
}
