/* What smoothing and a deadline add to a frame. */
#include "bench.h"

#include "../examples-c/made_up.h"

typedef struct {
  aura_scheduler_t *scheduler;
  aura_budget_t *budget;
  display_t display;
  bool has_rhythm;
  int steps;
} host_t;

static host_t host(uint32_t smoothing, bool has_rhythm) {
  host_t made = {NULL, NULL, {60, 0.0005, 1, 0}, has_rhythm, 0};
  MUST(aura_scheduler_create(NULL, &made.scheduler));
  MUST(aura_scheduler_set_smoothing(made.scheduler, smoothing));
  MUST(aura_scheduler_budget(made.scheduler, &made.budget));
  return made;
}

static void frames(void *user, long count) {
  host_t *h = user;
  while (count-- > 0) {
    double seconds = h->has_rhythm ? measure_frame(&h->display, 1) : between(&h->display.seed, 0.005, 0.03);
    MUST(aura_scheduler_frame(h->scheduler, seconds, 0));
  }
}

static aura_status_t ten_steps_a_frame(void *user, uint32_t *next) {
  *next = ++((host_t *)user)->steps % 10 ? AURA_JOB_AGAIN : AURA_JOB_NEXT_FRAME;
  return AURA_OK;
}

static void compare(const char *what, host_t *with, const char *baseline, host_t *without, double most) {
  bench_t a = {frames, with, 0}, b = {frames, without, 0};
  bench_pair(&a, &b, 5000, 40);
  bench_report(what, a.ns, "ns", baseline, b.ns, most);
  MUST(aura_scheduler_destroy(with->scheduler));
  MUST(aura_scheduler_destroy(without->scheduler));
}

int main(void) {
  host_t with = host(AURA_SMOOTHING_WALL, true), without = host(AURA_SMOOTHING_OFF, true);
  compare("an empty frame, smoothed", &with, "unsmoothed", &without, 3);
  with = host(AURA_SMOOTHING_WALL, false), without = host(AURA_SMOOTHING_OFF, false);
  compare("an empty frame, searching for a rhythm", &with, "unsmoothed", &without, 5);

  aura_jobs_t *jobs[2];
  host_t hosts[2] = {host(AURA_SMOOTHING_OFF, true), host(AURA_SMOOTHING_OFF, true)};
  for (int i = 0; i < 2; i++) {
    MUST(aura_jobs_create(hosts[i].budget, NULL, &jobs[i]));
    MUST(aura_jobs_push(jobs[i], ten_steps_a_frame, &hosts[i], NULL, NULL));
  }
  MUST(aura_budget_set_target_ms(hosts[0].budget, 1000.0 / 60));
  compare("a frame of ten job steps, with a target", &hosts[0], "a plain quota", &hosts[1], 1.5);
  for (int i = 0; i < 2; i++) MUST(aura_jobs_destroy(jobs[i]));
  return 0;
}
