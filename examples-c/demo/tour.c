/* The offscreen run: presses each key, checks what it did, and saves the picture. */
#include "demo.h"

/* A 60 Hz display whose timestamps jitter by half a millisecond. */
void wait_for_made_up_vsync(demo_t *demo) {
  double vsync = SDL_floor(((double)demo->made_up_ns / 1e6 + 0.5) / demo->period_ms) + 1;
  demo->made_up_ns = (uint64_t)((vsync * demo->period_ms + SDL_randf_r(&demo->seed) - 0.5) * 1e6);
}

static void tap(SDL_Keycode key) {
  SDL_Event event = {.key = {.type = SDL_EVENT_KEY_DOWN, .key = key, .down = true}};
  must_sdl(SDL_PushEvent(&event));
}

static uint64_t tick(demo_t *demo) {
  aura_scheduler_stats_t stats;
  must(aura_scheduler_stats(demo->scheduler, &stats, sizeof stats));
  return stats.tick;
}

/* Runs frames until the given time, and returns how many ticks they ran. */
static int play_until(demo_t *demo, double seconds) {
  uint64_t before = tick(demo);
  while ((double)demo->made_up_ns < seconds * 1e9) must(aura_engine_pump(demo->engine, demo->made_up_ns));
  return (int)(tick(demo) - before);
}

static int moves(const point_t *trail) {
  int count = 0;
  for (int age = 1; age < TRAIL; age++) count += trail[age].x != trail[age - 1].x;
  return count;
}

static bool expect(bool holds, const char *what) {
  if (!holds) fprintf(stderr, "the demo does not show that %s\n", what);
  return holds;
}

static void save(demo_t *demo, const char *png) {
  draw(demo);
  SDL_Surface *picture = SDL_RenderReadPixels(demo->renderer, NULL);
  must_sdl(picture != NULL);
  must_sdl(SDL_SavePNG(picture, png));
  SDL_DestroySurface(picture);
}

/* The second page, first with no lag and then with 200 ms. */
static bool tour_peers(demo_t *demo) {
  const side_t *side = &demo->sides[0];
  tap(SDLK_R);
  play_until(demo, 15);
  bool ok = expect(side->stats.confirmed_ticks > 60 && side->stats.predicted_ticks <= 2, "R starts two peers");
  tap(SDLK_L);
  tap(SDLK_L);
  play_until(demo, 20);
  ok &= expect(side->stats.predicted_ticks >= 5 && side->link.round_trip_ms > 180, "L adds lag");
  return ok & expect(side->stats.rollbacks > 0 && side->link.agreed_ticks > 300 && side->desyncs == 0,
                     "the peers roll back and agree");
}

bool take_tour(demo_t *demo, const char *png) {
  must(aura_engine_init(demo->engine));
  must(aura_engine_start(demo->engine));
  bool ok = expect(SDL_abs(play_until(demo, 2) - 2 * STEP_HZ) <= 1, "the step keeps its rate");
  tap(SDLK_P);
  ok &= expect(play_until(demo, 2.4) == 0, "P pauses");
  tap(SDLK_T);
  ok &= expect(play_until(demo, 2.6) == 1, "T runs one tick");
  const point_t *drawn = demo->bodies[0].stepped;
  tap(SDLK_N);
  play_until(demo, 2.8);
  ok &= expect(drawn[0].x != drawn[1].x && drawn[0].y == drawn[1].y && SDL_strcmp(demo->next_system, "drop") == 0,
               "N runs one system");
  tap(SDLK_N);
  ok &= expect(play_until(demo, 3) == 0 && drawn[0].y != drawn[1].y, "a second N finishes that tick");
  tap(SDLK_P);
  tap(SDLK_S);
  ok &= expect(SDL_abs(play_until(demo, 5) - STEP_HZ / 2) <= 1, "S slows to a quarter");
  double raw_judder = judder_ms(demo);
  tap(SDLK_S);

  /* The saved picture shows the three bursts of jobs at 9, 10.5 and 12 seconds. */
  play_until(demo, 8.8);
  tap(SDLK_B);
  play_until(demo, 10.3);
  tap(SDLK_B);
  tap(SDLK_M);
  play_until(demo, 11.8);
  tap(SDLK_D);
  play_until(demo, 13.3);
  const burst_t *deadline = &demo->bursts[0], *quota = &demo->bursts[1], *off = &demo->bursts[2];
  ok &= expect(off->frames == 1 && off->worst_ms > BURST_JOBS * JOB_MS, "with no budget a burst is a hitch");
  ok &= expect(quota->frames > 1 && quota->late_frames == 0, "the budget spreads a burst out");
  ok &= expect(deadline->frames > 1 && deadline->frames < quota->frames && deadline->late_frames == 0,
               "D finishes a burst sooner, and on time");
  ok &= expect(judder_ms(demo) < raw_judder / 10, "M removes the judder");
  ok &= expect(moves(demo->bodies[0].interpolated) == TRAIL - 1 && moves(demo->bodies[0].stepped) < TRAIL / 4,
               "only the interpolated bodies move in every frame");
  save(demo, png);

  printf("a burst takes 1 frame of %.0f ms with no budget, %d frames under the quota and %d under the deadline\n",
         off->worst_ms, quota->frames, deadline->frames);
  ok &= tour_peers(demo);
  tap(SDLK_ESCAPE);
  must(aura_engine_run(demo->engine));
  return ok;
}
