/* Shows interpolation, the budget, smoothing and rollback in a window: run `make demo`. With `--offscreen FILE.png` it
 * presses its own keys and saves a picture. */
#include <SDL3/SDL_main.h>
#include <math.h>

#include "demo.h"

static void apply_settings(demo_t *demo) {
  must(demo->paused ? aura_scheduler_pause(demo->scheduler) : aura_scheduler_resume(demo->scheduler));
  must(aura_scheduler_set_time_scale(demo->scheduler, demo->slow ? 0.25 : 1));
  must(aura_scheduler_set_smoothing(demo->scheduler, demo->smoothing));
  must(aura_budget_set_unbounded(demo->budget, demo->budget_off));
  /* In deadline mode the budget is only an upper limit. Leave a tenth of the frame for the buffer swap. */
  must(aura_budget_set_ms(demo->budget, demo->deadline ? demo->period_ms : quota_ms(demo)));
  must(aura_budget_set_target_ms(demo->budget, demo->deadline ? demo->period_ms * 0.9 : 0));
}

static void follow_display(demo_t *demo) {
  const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(SDL_GetRenderWindow(demo->renderer)));
  double hz = !demo->offscreen && mode && mode->refresh_rate > 0 ? mode->refresh_rate : 60;
  demo->period_ms = 1000 / hz;
  /* If the swap waits for vsync, it sets the frame rate. Otherwise Aura has to. */
  bool blocks = demo->offscreen || SDL_SetRenderVSync(demo->renderer, 1);
  must(aura_engine_set_target_fps(demo->engine, blocks ? INFINITY : hz));
  must(aura_scheduler_set_refresh_hint_hz(demo->scheduler, hz));
  apply_settings(demo);
}

static void press(demo_t *demo, SDL_Keycode key) {
  switch (key) {
    case SDLK_P: demo->paused = !demo->paused; break;
    case SDLK_T:
    case SDLK_N: demo->paused = true; break; /* Stepping works only in a pause. */
    case SDLK_S: demo->slow = !demo->slow; break;
    case SDLK_B: demo->budget_off = !demo->budget_off; break;
    case SDLK_D: demo->deadline = !demo->deadline; break;
    case SDLK_M: demo->smoothing = (demo->smoothing + 1) % (AURA_SMOOTHING_DISPLAY + 1); break;
    case SDLK_R: demo->shows_peers = !demo->shows_peers; break;
    case SDLK_L: demo->lag = (demo->lag + 1) % LAGS; break;
    case SDLK_ESCAPE: must(aura_engine_stop(demo->engine)); return;
    default: return;
  }
  apply_settings(demo);
  if (key == SDLK_T) must(aura_scheduler_step_ticks(demo->scheduler, 1));
  if (key == SDLK_N) must(aura_scheduler_step_system(demo->scheduler));
}

/* PLATFORM */
static aura_status_t poll_events(void *user, const aura_frame_context_t *ctx) {
  demo_t *demo = user;
  (void)ctx;
  for (SDL_Event event; SDL_PollEvent(&event);) {
    if (event.type == SDL_EVENT_QUIT) must(aura_engine_stop(demo->engine));
    if (event.type == SDL_EVENT_KEY_DOWN && !event.key.repeat) press(demo, event.key.key);
    if (event.type == SDL_EVENT_WINDOW_DISPLAY_CHANGED) follow_display(demo);
  }
  return AURA_OK;
}

static aura_status_t keep_next_system(void *user, const aura_system_info_t *system) {
  demo_t *demo = user;
  SDL_strlcpy(demo->next_system, system->name, sizeof demo->next_system);
  return AURA_OK;
}

/* RENDER. The flush makes SDL draw now rather than in PRESENT, so that the deadline budget sees what drawing costs. */
static aura_status_t render(void *user, const aura_frame_context_t *ctx) {
  demo_t *demo = user;
  if (ctx->paused) must(aura_scheduler_next_system(demo->scheduler, keep_next_system, demo));
  if (demo->offscreen) return AURA_OK; /* Offscreen, tour.c draws only the frame that it saves. */
  draw(demo);
  return SDL_FlushRenderer(demo->renderer) ? AURA_OK : aura_set_error(SDL_GetError());
}

/* PRESENT */
static aura_status_t present(void *user, const aura_frame_context_t *ctx) {
  demo_t *demo = user;
  (void)ctx;
  if (!demo->offscreen) return SDL_RenderPresent(demo->renderer) ? AURA_OK : aura_set_error(SDL_GetError());
  wait_for_made_up_vsync(demo);
  return AURA_OK;
}

static void add_system(demo_t *demo, uint32_t phase, const char *name, aura_system_fn run) {
  aura_system_desc_t system;
  aura_system_desc_init(&system, sizeof system);
  system.phase = phase;
  system.name = name;
  system.run = run;
  system.user = demo;
  must(aura_scheduler_add_system(demo->scheduler, &system, NULL));
}

static void create_engine(demo_t *demo) {
  aura_scheduler_desc_t scheduler;
  aura_scheduler_desc_init(&scheduler, sizeof scheduler);
  scheduler.fixed_dt = 1.0 / STEP_HZ;
  scheduler.clock = read_clock;
  scheduler.user = demo;
  aura_engine_desc_t engine;
  aura_engine_desc_init(&engine, sizeof engine);
  engine.scheduler = &scheduler;
  must(aura_engine_create(&engine, &demo->engine));
  must(aura_engine_scheduler(demo->engine, &demo->scheduler));
  must(aura_scheduler_budget(demo->scheduler, &demo->budget));
  must(aura_jobs_create(demo->budget, NULL, &demo->jobs));

  add_system(demo, AURA_PHASE_PLATFORM, "events", poll_events);
  add_system(demo, AURA_PHASE_FIXED, "slide", slide_bodies);
  add_system(demo, AURA_PHASE_FIXED, "drop", drop_bodies);
  add_system(demo, AURA_PHASE_UPDATE, "game", play_game);
  add_system(demo, AURA_PHASE_UPDATE, "peers", play_peers);
  add_system(demo, AURA_PHASE_SCENE, "pose", pose_bodies);
  add_system(demo, AURA_PHASE_RENDER, "draw", render);
  add_system(demo, AURA_PHASE_PRESENT, "swap", present);
  must(aura_engine_on_frame(demo->engine, take_sample, demo, NULL, NULL));

  aura_timer_desc_t timer;
  aura_timer_desc_init(&timer, sizeof timer);
  timer.clock = AURA_TIMER_CLOCK_REAL;
  timer.flags = AURA_TIMER_COALESCE;
  timer.delay_seconds = timer.interval_seconds = BURST_SECONDS;
  timer.run = push_burst;
  timer.user = demo;
  must(aura_scheduler_add_timer(demo->scheduler, &timer, NULL));
}

int main(int argc, char **argv) {
  static demo_t demo = {.seed = 1, .link_seed = 1};
  demo.offscreen = argc == 3 && SDL_strcmp(argv[1], "--offscreen") == 0;
  if (argc > 1 && !demo.offscreen) {
    fprintf(stderr, "usage: %s [--offscreen FILE.png]\n", argv[0]);
    return 2;
  }
  if (demo.offscreen) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "software", SDL_HINT_OVERRIDE);
  }

  if (!SDL_Init(SDL_INIT_VIDEO)) {
    fprintf(stderr, "SDL: %s; with no display, try `make demo ARGS='--offscreen demo.png'`\n", SDL_GetError());
    return 1;
  }
  SDL_Window *window;
  must_sdl(SDL_CreateWindowAndRenderer("Aura", WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE, &window, &demo.renderer));
  must_sdl(SDL_SetRenderLogicalPresentation(demo.renderer, WIDTH, HEIGHT, SDL_LOGICAL_PRESENTATION_LETTERBOX));
  demo.disc = make_disc(demo.renderer);
  place_bodies(&demo);
  create_peers(&demo);
  create_engine(&demo);
  follow_display(&demo);

  bool ok = true;
  if (demo.offscreen) {
    ok = take_tour(&demo, argv[2]);
  } else {
    must(aura_engine_run(demo.engine));
  }

  must(aura_jobs_destroy(demo.jobs));
  must(aura_engine_destroy(demo.engine));
  destroy_peers(&demo);
  SDL_DestroyRenderer(demo.renderer);
  SDL_DestroyWindow(window);
  SDL_Quit();
  return ok ? 0 : 1;
}
