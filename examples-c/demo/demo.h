/* The demo's state. main.c wires it to Aura; docs/examples.md explains what it shows. */
#ifndef AURA_DEMO_H
#define AURA_DEMO_H

#include <SDL3/SDL.h>

#include "../example.h"

enum { WIDTH = 1280, HEIGHT = 760, ARENA_WIDTH = 596, ARENA_HEIGHT = 232, RADIUS = 13 };
enum { STEP_HZ = 10, BODIES = 4, TRAIL = 42, SAMPLES = 270, BURSTS = 8, BURST_JOBS = 240 };
enum { PEER_ARENA_HEIGHT = 380, IN_FLIGHT = 128, LAGS = 4 };
#define JOB_MS 0.5
#define BURST_SECONDS 1.5

typedef struct {
  float x, y;
} point_t;

typedef struct {
  point_t previous, current, velocity;
  /* Where the latest frames drew this body, newest first. */
  point_t stepped[TRAIL], interpolated[TRAIL];
} body_t;

typedef enum { BUDGET_OFF, BUDGET_QUOTA, BUDGET_DEADLINE } budget_mode_t;

typedef struct {
  double game_ms, deferred_ms;
  double allowed_ms; /* The time that deferred work was allowed, or 0 if the budget was off. */
  double dt_ms;      /* The frame time that the game was given. */
  bool smoothed;
} sample_t;

/* What became of one batch of deferred jobs. */
typedef struct {
  uint64_t first_frame;
  int frames, late_frames;
  double worst_ms;
  budget_mode_t mode;
} burst_t;

typedef struct {
  double due;
  size_t size; /* 0 while the place is free. */
  unsigned char bytes[AURA_MAX_PACKET_SIZE];
} packet_t;

/* One peer on the second page. */
typedef struct {
  int32_t world[2][2]; /* Each player's x and y: the state that is rolled back. */
  int8_t stick[2];
  aura_scheduler_t *scheduler;
  aura_rollback_t *rollback;
  aura_id_t peer;
  packet_t inbox[IN_FLIGHT];
  aura_rollback_stats_t stats;
  aura_peer_stats_t link;
  int desyncs;
  point_t trails[2][TRAIL]; /* Where the latest frames drew each player, newest first. */
} side_t;

typedef struct {
  aura_engine_t *engine;
  aura_scheduler_t *scheduler;
  aura_budget_t *budget;
  aura_jobs_t *jobs;

  SDL_Renderer *renderer;
  SDL_Texture *disc;
  double period_ms;

  /* Offscreen, time is made up, so that the result is the same on any machine. */
  bool offscreen;
  uint64_t made_up_ns;
  Uint64 seed;

  bool paused, slow, budget_off, deadline;
  uint32_t smoothing;
  char next_system[16]; /* In a pause, the system that N would run. */

  body_t bodies[BODIES];
  uint64_t frames, moved_in_frame;
  sample_t samples[SAMPLES]; /* Newest first. */
  burst_t bursts[BURSTS];    /* Newest first. */

  bool shows_peers;
  int lag; /* Below LAGS. */
  double link_seconds;
  Uint64 link_seed;
  side_t sides[2];
} demo_t;

/* Moves an array's items up by one, to make room at index 0. */
#define AGE(array) SDL_memmove((array) + 1, (array), sizeof(array) - sizeof *(array))

static inline void must_sdl(bool ok) {
  if (ok) return;
  fprintf(stderr, "SDL: %s\n", SDL_GetError());
  exit(1);
}

static inline budget_mode_t budget_mode(const demo_t *demo) {
  return demo->budget_off ? BUDGET_OFF : demo->deadline ? BUDGET_DEADLINE : BUDGET_QUOTA;
}

/* The budget grows with the display's period. It is 4 ms at 60 Hz. */
static inline double quota_ms(const demo_t *demo) { return demo->period_ms * 0.24; }

/* The round trip between the two peers. */
static inline int lag_ms(const demo_t *demo) { return 100 * demo->lag; }

/* bodies.c */
void place_bodies(demo_t *demo);
aura_status_t slide_bodies(void *user, const aura_frame_context_t *ctx);
aura_status_t drop_bodies(void *user, const aura_frame_context_t *ctx);
aura_status_t pose_bodies(void *user, const aura_frame_context_t *ctx);

/* load.c */
uint64_t read_clock(void *user);
aura_status_t play_game(void *user, const aura_frame_context_t *ctx);
aura_status_t push_burst(void *user, const aura_frame_context_t *ctx);
aura_status_t take_sample(void *user, const aura_frame_context_t *ctx);
double judder_ms(const demo_t *demo);

/* peers.c */
void create_peers(demo_t *demo);
void destroy_peers(demo_t *demo);
aura_status_t play_peers(void *user, const aura_frame_context_t *ctx);

/* draw.c */
SDL_Texture *make_disc(SDL_Renderer *renderer);
void draw(const demo_t *demo);

/* tour.c */
void wait_for_made_up_vsync(demo_t *demo);
bool take_tour(demo_t *demo, const char *png);

#endif
