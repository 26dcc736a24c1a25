/* Long computations in slices of a millisecond a frame: one finishes, one is cancelled, one waits for the first. */
#include "example.h"

typedef struct {
  const char *name;
  uint32_t next, end, primes;
} count_t;

static bool is_prime(uint32_t n) {
  for (uint32_t divisor = 2; divisor <= n / divisor; divisor++) {
    if (n % divisor == 0) return false;
  }
  return n >= 2;
}

/* Each call does only a small piece of the work, because Aura can check the time only between calls. */
static aura_status_t count_primes(void *user, uint32_t *next) {
  count_t *count = user;
  for (int i = 0; i < 200 && count->next < count->end; i++) count->primes += is_prime(count->next++);
  *next = count->next < count->end ? AURA_JOB_AGAIN : AURA_JOB_DONE;
  return AURA_OK;
}

/* The job's `release`. Aura calls it once, whether the job finished or was cancelled. */
static void count_over(void *user) {
  count_t *count = user;
  printf("%s: %s\n", count->name, count->next == count->end ? "finished" : "cancelled");
}

static aura_status_t announce(void *user, uint32_t *next) {
  count_t *count = user;
  if (count->next < count->end) *next = AURA_JOB_NEXT_FRAME;
  else printf("there are %u primes below %u\n", (unsigned)count->primes, (unsigned)count->end);
  return AURA_OK;
}

int main(void) {
  aura_scheduler_desc_t desc;
  aura_scheduler_desc_init(&desc, sizeof desc);
  desc.budget_ms = 1;
  aura_scheduler_t *scheduler;
  aura_budget_t *budget;
  must(aura_scheduler_create(&desc, &scheduler));
  must(aura_scheduler_budget(scheduler, &budget));

  aura_jobs_desc_t queue;
  aura_jobs_desc_init(&queue, sizeof queue);
  queue.name = "primes";
  aura_jobs_t *jobs;
  must(aura_jobs_create(budget, &queue, &jobs));

  count_t small = {"small count", 0, 500000, 0}, huge = {"huge count", 0, UINT32_MAX, 0};
  aura_id_t huge_job;
  must(aura_jobs_push(jobs, announce, &small, NULL, NULL));
  must(aura_jobs_push(jobs, count_primes, &small, count_over, NULL));
  must(aura_jobs_push(jobs, count_primes, &huge, count_over, &huge_job));

  int frames = 0;
  for (uint64_t pending = 3; pending > 0;) {
    must(aura_scheduler_frame(scheduler, 1.0 / 60, 0));
    if (++frames == 3) must(aura_jobs_cancel(jobs, huge_job));
    must(aura_jobs_pending(jobs, &pending));
  }
  printf("it took %d frames\n", frames);
  must(aura_jobs_destroy(jobs));
  must(aura_scheduler_destroy(scheduler));
  return !(small.primes == 41538 && frames >= 3);
}
