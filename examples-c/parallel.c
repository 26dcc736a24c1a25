/* Eight flocks move at the same time, and one system adds up their commands. The result is the same on any workers. */
#define _POSIX_C_SOURCE 200809L
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "example.h"

enum { FLOCKS = 8, BIRDS = 20000, TICKS = 120 };

typedef struct {
  char name[16];
  uint64_t birds[BIRDS];
} flock_t;

static flock_t flocks[FLOCKS];
static uint64_t wind, score;
static aura_commands_t *commands;

static uint64_t mix(uint64_t hash, uint64_t value) {
  hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15);
  return hash ^ hash >> 29;
}

/* Writes "wind", so every flock waits for it. */
static aura_status_t blow(void *user, const aura_frame_context_t *ctx) {
  (void)user;
  wind = mix(score, ctx->tick);
  return AURA_OK;
}

/* Reads "wind" and writes its own flock, so the flocks can overlap. Their commands still arrive in plan order. */
static aura_status_t fly(void *user, const aura_frame_context_t *ctx) {
  flock_t *flock = user;
  uint64_t leader = wind;
  (void)ctx;
  for (int i = 0; i < BIRDS; i++) flock->birds[i] = leader = mix(flock->birds[i], leader);
  return aura_commands_push(commands, 0, &leader, sizeof leader);
}

static aura_status_t add_to_score(void *user, const aura_command_t *command) {
  (void)user;
  score = mix(score, *(const uint64_t *)command->payload);
  return AURA_OK;
}

/* An ordinary system runs alone, on the thread that runs the frame. */
static aura_status_t take_commands(void *user, const aura_frame_context_t *ctx) {
  (void)user;
  return aura_commands_take(commands, ctx->tick, add_to_score, NULL);
}

static void add(aura_scheduler_t *scheduler, aura_system_fn run, void *user, const char *reads, const char *writes) {
  aura_system_desc_t desc;
  aura_system_desc_init(&desc, sizeof desc);
  desc.phase = AURA_PHASE_FIXED, desc.run = run, desc.user = user;
  desc.flags = writes ? AURA_SYSTEM_PARALLEL : 0;
  desc.reads = &reads, desc.reads_count = reads != NULL;
  desc.writes = &writes, desc.writes_count = writes != NULL;
  must(aura_scheduler_add_system(scheduler, &desc, NULL));
}

static double now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Returns the milliseconds that the game took. */
static double play(uint32_t count) {
  aura_scheduler_t *scheduler;
  aura_workers_desc_t workers;
  double start, ms;

  must(aura_scheduler_create(NULL, &scheduler));
  must(aura_scheduler_commands(scheduler, &commands));
  add(scheduler, take_commands, NULL, NULL, NULL);
  add(scheduler, blow, NULL, "score", "wind");
  score = 0;
  for (int i = 0; i < FLOCKS; i++) {
    memset(flocks[i].birds, i, sizeof flocks[i].birds);
    snprintf(flocks[i].name, sizeof flocks[i].name, "flock %d", i);
    add(scheduler, fly, &flocks[i], "wind", flocks[i].name);
  }
  aura_workers_desc_init(&workers, sizeof workers);
  workers.count = count;
  must(aura_scheduler_set_workers(scheduler, &workers));

  start = now_ms();
  for (int tick = 0; tick < TICKS; tick++) must(aura_scheduler_frame(scheduler, 1.0 / 60, 0));
  ms = now_ms() - start;
  must(aura_scheduler_destroy(scheduler));
  return ms;
}

int main(void) {
  uint64_t serial_score = 0;
  double serial_ms = 0;
  for (uint32_t count = 0; count <= 4; count += 2) {
    double ms = play(count);
    if (count == 0) serial_score = score, serial_ms = ms;
    printf("%" PRIu32 " workers: hash %016" PRIx64 ", %5.1f ms, speed-up %.2f\n", count, score, ms, serial_ms / ms);
    if (score != serial_score) return 1;
  }
  return 0;
}
