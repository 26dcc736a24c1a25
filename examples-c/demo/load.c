/* Busy work that stands for a game and its streaming, and the record of what each frame took. */
#include "demo.h"

uint64_t read_clock(void *user) {
  demo_t *demo = user;
  return demo->offscreen ? demo->made_up_ns : SDL_GetTicksNS();
}

static void spend(demo_t *demo, double ms) {
  uint64_t until = read_clock(demo) + (uint64_t)(ms * 1e6);
  demo->made_up_ns = until;
  while (read_clock(demo) < until) SDL_CPUPauseInstruction();
}

/* UPDATE. It stands in for gameplay, and takes a quarter to a half of the frame. */
aura_status_t play_game(void *user, const aura_frame_context_t *ctx) {
  demo_t *demo = user;
  spend(demo, demo->period_ms * (0.34 + 0.07 * SDL_sin(ctx->real_time * 5) + 0.06 * SDL_randf_r(&demo->seed)));
  return AURA_OK;
}

static aura_status_t load_chunk(void *user, uint32_t *next) {
  spend(user, JOB_MS);
  *next = AURA_JOB_DONE;
  return AURA_OK;
}

/* A timer calls this to push a burst of jobs. On a slow machine, it pushes none until the last burst has finished. */
aura_status_t push_burst(void *user, const aura_frame_context_t *ctx) {
  demo_t *demo = user;
  (void)ctx;
  uint64_t pending;
  must(aura_jobs_pending(demo->jobs, &pending));
  if (pending > 0) return AURA_OK;
  for (int i = 0; i < BURST_JOBS; i++) must(aura_jobs_push(demo->jobs, load_chunk, demo, NULL, NULL));
  AGE(demo->bursts);
  demo->bursts[0] = (burst_t){.first_frame = demo->frames, .mode = budget_mode(demo)};
  return AURA_OK;
}

/* Runs after each frame, and records its times for the graph. */
aura_status_t take_sample(void *user, const aura_frame_context_t *ctx) {
  demo_t *demo = user;
  aura_scheduler_stats_t frame;
  aura_budget_stats_t budget;
  must(aura_scheduler_stats(demo->scheduler, &frame, sizeof frame));
  must(aura_budget_stats(demo->budget, &budget, sizeof budget));

  sample_t sample = {.deferred_ms = frame.phase_ms[AURA_PHASE_IDLE], .dt_ms = ctx->real_dt * 1000};
  for (int phase = 0; phase < AURA_PHASE_IDLE; phase++) sample.game_ms += frame.phase_ms[phase];
  sample.allowed_ms = budget.target_ms > 0 ? SDL_max(0, budget.target_ms - sample.game_ms) : budget.ms;
  if (budget.unbounded) sample.allowed_ms = 0;
  sample.smoothed = demo->smoothing != AURA_SMOOTHING_OFF;
  AGE(demo->samples);
  demo->samples[0] = sample;
  demo->frames++;

  if (sample.deferred_ms >= JOB_MS) {
    burst_t *burst = &demo->bursts[0];
    double busy_ms = sample.game_ms + sample.deferred_ms;
    burst->frames++;
    burst->late_frames += busy_ms > demo->period_ms;
    burst->worst_ms = SDL_max(burst->worst_ms, busy_ms);
  }
  return AURA_OK;
}

/* How much the game's frame time changes from one frame to the next, over the last 60. Missed frames are left out. */
double judder_ms(const demo_t *demo) {
  double sum = 0;
  int count = 0;
  for (int age = 0; age < 60; age++) {
    double change = SDL_fabs(demo->samples[age].dt_ms - demo->samples[age + 1].dt_ms);
    if (change >= demo->period_ms / 2) continue;
    sum += change;
    count++;
  }
  return count > 0 ? sum / count : 0;
}
