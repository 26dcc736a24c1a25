/* The picture: two arenas, the graph of the latest frames, and the keys. Nothing here calls Aura. */
#include "demo.h"

enum { MARGIN = 32, GLYPH = 16, ARENA_TOP = 116, DISC = 64 };
enum { GRAPH_LEFT = 168, GRAPH_TOP = 476, GRAPH_HEIGHT = 176, GRAPH_BOTTOM = GRAPH_TOP + GRAPH_HEIGHT, BAR = 4 };

static const SDL_Color BACK = {13, 17, 23, 255}, PANEL = {24, 30, 40, 255}, BRIGHT = {236, 241, 247, 255},
                       DIM = {146, 157, 173, 255}, GAME = {74, 106, 156, 255}, DEFERRED = {70, 214, 150, 255},
                       ALLOWED = {30, 66, 60, 255}, LATE = {255, 99, 99, 255}, KEY = {255, 200, 87, 255};
static const SDL_Color BODY[BODIES] = {
    {255, 200, 87, 255}, {94, 190, 255, 255}, {255, 128, 171, 255}, {186, 156, 255, 255}};

SDL_Texture *make_disc(SDL_Renderer *renderer) {
  SDL_Surface *surface = SDL_CreateSurface(DISC, DISC, SDL_PIXELFORMAT_RGBA32);
  must_sdl(surface != NULL);
  for (int y = 0; y < DISC; y++) {
    for (int x = 0; x < DISC; x++) {
      float dx = x - (DISC - 1) / 2.0f, dy = y - (DISC - 1) / 2.0f;
      float cover = (DISC / 2 - SDL_sqrtf(dx * dx + dy * dy)) / 3;
      SDL_WriteSurfacePixelFloat(surface, x, y, 1, 1, 1, SDL_clamp(cover, 0, 1));
    }
  }
  SDL_Texture *disc = SDL_CreateTextureFromSurface(renderer, surface);
  must_sdl(disc != NULL);
  SDL_DestroySurface(surface);
  return disc;
}

static void use(const demo_t *demo, SDL_Color color) {
  SDL_SetRenderDrawColor(demo->renderer, color.r, color.g, color.b, color.a);
}

static void box(const demo_t *demo, SDL_Color color, float x, float y, float width, float height) {
  if (height <= 0) return;
  use(demo, color);
  SDL_RenderFillRect(demo->renderer, &(SDL_FRect){x, y, width, height});
}

static float write_scaled(const demo_t *demo, SDL_Color color, float x, float y, float scale, const char *line) {
  use(demo, color);
  SDL_SetRenderScale(demo->renderer, scale, scale);
  SDL_RenderDebugText(demo->renderer, x / scale, y / scale, line);
  SDL_SetRenderScale(demo->renderer, 1, 1);
  return x + (float)SDL_strlen(line) * SDL_DEBUG_TEXT_FONT_CHARACTER_SIZE * scale;
}

/* Returns the x at which the text ends. */
static float text(const demo_t *demo, SDL_Color color, float x, float y, const char *format, ...) {
  char line[96];
  va_list arguments;
  va_start(arguments, format);
  SDL_vsnprintf(line, sizeof line, format, arguments);
  va_end(arguments);
  return write_scaled(demo, color, x, y, 2, line);
}

/* A body, or with an age, one dot of its trail. */
static void draw_disc(const demo_t *demo, SDL_Color color, float left, const point_t *trail, int age) {
  point_t at = trail[age];
  if (age > 0 && at.x == trail[age - 1].x && at.y == trail[age - 1].y) return;
  float radius = age == 0 ? RADIUS : 4.5f;
  SDL_SetTextureColorMod(demo->disc, color.r, color.g, color.b);
  SDL_SetTextureAlphaModFloat(demo->disc, 1 - 0.75f * (float)age / TRAIL);
  SDL_FRect place = {left + at.x - radius, ARENA_TOP + at.y - radius, 2 * radius, 2 * radius};
  SDL_RenderTexture(demo->renderer, demo->disc, NULL, &place);
}

static void draw_arena(const demo_t *demo, float left, bool interpolated) {
  float x = text(demo, BRIGHT, left, ARENA_TOP - 26, interpolated ? "Interpolated: " : "Not interpolated: ");
  text(demo, DIM, x, ARENA_TOP - 26, interpolated ? "bodies glide" : "bodies jump");
  box(demo, PANEL, left, ARENA_TOP, ARENA_WIDTH, ARENA_HEIGHT);
  for (int age = TRAIL - 1; age >= 0; age--) {
    for (int i = 0; i < BODIES; i++) {
      const point_t *trail = interpolated ? demo->bodies[i].interpolated : demo->bodies[i].stepped;
      draw_disc(demo, BODY[i], left, trail, age);
    }
  }
}

/* The graph is one and a half frames high. */
static float graph_y(const demo_t *demo, double ms) {
  return SDL_roundf(GRAPH_BOTTOM - GRAPH_HEIGHT * (float)SDL_min(ms / (1.5 * demo->period_ms), 1));
}

static float graph_x(uint64_t age) { return GRAPH_LEFT + BAR * (SAMPLES - 1 - (float)age); }

static void bar(const demo_t *demo, SDL_Color color, float x, float width, double from_ms, double to_ms) {
  box(demo, color, x, graph_y(demo, to_ms), width, graph_y(demo, from_ms) - graph_y(demo, to_ms));
}

static void draw_sample(const demo_t *demo, const sample_t *sample, float x) {
  double busy_ms = sample->game_ms + sample->deferred_ms;
  bar(demo, ALLOWED, x, BAR, sample->game_ms, sample->game_ms + sample->allowed_ms);
  bar(demo, GAME, x, BAR - 1, 0, sample->game_ms);
  if (busy_ms > demo->period_ms) {
    bar(demo, LATE, x - BAR, 2 * BAR, SDL_min(sample->game_ms, demo->period_ms), busy_ms);
  } else {
    bar(demo, DEFERRED, x, BAR - 1, sample->game_ms, busy_ms);
  }
  box(demo, BRIGHT, x, graph_y(demo, sample->dt_ms), BAR, 2);
}

static void label_burst(const demo_t *demo, const burst_t *burst) {
  uint64_t age = demo->frames - 1 - burst->first_frame;
  if (burst->frames == 0 || age >= SAMPLES) return;
  float x = graph_x(age) - BAR, y = GRAPH_TOP - 46;
  box(demo, BACK, x - GLYPH, y, WIDTH, 40); /* Erase any older label, which can reach this far at a low frame rate. */
  if (burst->mode == BUDGET_QUOTA) {
    text(demo, BRIGHT, x, y, "%.2g ms budget", quota_ms(demo));
  } else {
    text(demo, BRIGHT, x, y, burst->mode == BUDGET_OFF ? "No budget" : "Deadline budget");
  }
  if (burst->frames == 1 && burst->late_frames == 1) {
    text(demo, LATE, x, y + 22, "a hitch of %.0f ms", burst->worst_ms);
  } else {
    text(demo, burst->late_frames ? LATE : DEFERRED, x, y + 22, "%d frames, %d late", burst->frames,
         burst->late_frames);
  }
}

/* Marks the frame at which smoothing was last switched on or off. */
static void label_smoothing(const demo_t *demo) {
  bool smoothed = demo->samples[0].smoothed;
  uint64_t age = 0;
  while (age < SAMPLES && demo->samples[age].smoothed == smoothed) age++;
  if (age == SAMPLES) return;
  float x = graph_x(age - 1), y = graph_y(demo, demo->period_ms) - 32;
  box(demo, DIM, x, y - 4, 2, 30);
  text(demo, DIM, x + 10, y, "smoothing %s", smoothed ? "on" : "off");
}

static float legend(const demo_t *demo, SDL_Color color, float x, float height, const char *name) {
  box(demo, color, x, GRAPH_BOTTOM + 20 - height / 2, GLYPH, height);
  return text(demo, DIM, x + GLYPH + 8, GRAPH_BOTTOM + 12, "%s", name) + 2 * GLYPH;
}

static void draw_graph(const demo_t *demo) {
  float x = text(demo, BRIGHT, MARGIN, 386, "Each bar is a frame. ");
  text(demo, DIM, x, 386, "Every %.1f s, %.0f ms of loading arrives at once:", BURST_SECONDS, BURST_JOBS * JOB_MS);
  box(demo, PANEL, GRAPH_LEFT, GRAPH_TOP, BAR * SAMPLES, GRAPH_HEIGHT);
  text(demo, DIM, MARGIN, graph_y(demo, demo->period_ms) - 7, "%4.1f ms", demo->period_ms);
  text(demo, DIM, MARGIN, GRAPH_BOTTOM - GLYPH, "   0 ms");
  box(demo, GAME, GRAPH_LEFT, graph_y(demo, demo->period_ms), BAR * SAMPLES, 1);
  for (uint64_t age = SDL_min(demo->frames, SAMPLES); age-- > 0;) draw_sample(demo, &demo->samples[age], graph_x(age));
  for (int i = BURSTS - 1; i >= 0; i--) label_burst(demo, &demo->bursts[i]);
  label_smoothing(demo);

  x = legend(demo, GAME, GRAPH_LEFT, GLYPH, "game");
  x = legend(demo, DEFERRED, x, GLYPH, "loading");
  x = legend(demo, ALLOWED, x, GLYPH, "budget");
  x = legend(demo, LATE, x, GLYPH, "late");
  x = legend(demo, BRIGHT, x, 2, "frame time,");
  text(demo, DIM, x - GLYPH, GRAPH_BOTTOM + 12, "judder %.2f ms", judder_ms(demo));
}

static float key(const demo_t *demo, float x, float y, char letter, bool on, const char *name) {
  box(demo, on ? KEY : PANEL, x, y - 6, 28, 28);
  text(demo, on ? BACK : KEY, x + 7, y + 1, "%c", letter);
  return text(demo, on ? BRIGHT : DIM, x + 38, y, "%s", name) + 20;
}

static void draw_keys(const demo_t *demo) {
  static const char *const smoothing[] = {"smooth: off", "smooth: wall", "smooth: display"};
  float y = HEIGHT - 40, x = key(demo, MARGIN, y, 'P', demo->paused, "pause");
  x = key(demo, x, y, 'T', false, "tick");
  x = key(demo, x, y, 'N', false, "system");
  x = key(demo, x, y, 'S', demo->slow, "slow");
  x = key(demo, x, y, 'B', demo->budget_off, "no budget");
  x = key(demo, x, y, 'D', demo->deadline, "deadline");
  key(demo, x, y, 'M', demo->smoothing != AURA_SMOOTHING_OFF, smoothing[demo->smoothing]);
}

static void draw_side(const demo_t *demo, int player, float left) {
  const side_t *side = &demo->sides[player];
  float x = text(demo, BRIGHT, left, ARENA_TOP - 26, "Peer %d steers ", player), y = ARENA_TOP + PEER_ARENA_HEIGHT;
  text(demo, BODY[player], x, ARENA_TOP - 26, player == 0 ? "yellow" : "blue");
  box(demo, PANEL, left, ARENA_TOP, ARENA_WIDTH, PEER_ARENA_HEIGHT);
  for (int age = TRAIL - 1; age >= 0; age--) {
    for (int i = 0; i < 2; i++) draw_disc(demo, BODY[i], left, side->trails[i], age);
  }
  text(demo, DIM, left, y + 16, "round trip %.0f ms, %+.1f ticks ahead", side->link.round_trip_ms,
       side->link.lead_ticks);
  text(demo, DIM, left, y + 42, "%d ticks predicted", (int)side->stats.predicted_ticks);
  text(demo, DIM, left, y + 68, "%d rollbacks, %d stalled frames", (int)side->stats.rollbacks,
       (int)side->stats.stalled_frames);
  text(demo, side->desyncs ? LATE : DEFERRED, left, y + 94, "the states %s tick %d",
       side->desyncs ? "differ after" : "agree up to", (int)side->link.agreed_ticks);
}

static void draw_peers(const demo_t *demo, float title_x) {
  char lag[32];
  text(demo, DIM, title_x, 38, "Two peers of one game, as each of them sees it");
  draw_side(demo, 0, MARGIN);
  draw_side(demo, 1, WIDTH - MARGIN - ARENA_WIDTH);
  text(demo, BRIGHT, MARGIN, 650, "Your own disc answers at once. The other is predicted, and then corrected.");
  SDL_snprintf(lag, sizeof lag, "lag: %d ms", lag_ms(demo));
  key(demo, key(demo, MARGIN, HEIGHT - 40, 'P', demo->paused, "pause"), HEIGHT - 40, 'L', demo->lag > 0, lag);
}

void draw(const demo_t *demo) {
  use(demo, BACK);
  SDL_RenderClear(demo->renderer);
  float x = write_scaled(demo, KEY, MARGIN, 26, 4, "Aura");
  key(demo, WIDTH - MARGIN - 118, 38, 'R', demo->shows_peers, "peers");
  if (demo->shows_peers) {
    draw_peers(demo, x + 28);
    return;
  }
  text(demo, DIM, x + 28, 38, "A %d Hz simulation on a %s%.0f Hz display", STEP_HZ,
       demo->offscreen ? "virtual " : "", 1000 / demo->period_ms);
  draw_arena(demo, MARGIN, false);
  draw_arena(demo, WIDTH - MARGIN - ARENA_WIDTH, true);
  if (demo->paused) text(demo, KEY, MARGIN + 12, ARENA_TOP + 12, "next system: %s", demo->next_system);
  draw_graph(demo);
  draw_keys(demo);
}
