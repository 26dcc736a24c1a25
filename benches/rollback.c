/* What a rollback adds to a frame: the sync test with a tiny state, and the save of a large one. */
#include "bench.h"

#include <string.h>

enum { DISTANCE = 7, WINDOW = 8, LARGE = 1 << 20 };

typedef struct {
  aura_scheduler_t *scheduler;
  aura_rollback_t *rollback;
  uint64_t *state;
  uint32_t frames;
} game_t;

static aura_status_t simulate(void *user, const aura_frame_context_t *ctx) {
  game_t *game = user;
  for (uint32_t player = 0; player < 2; player++) {
    uint32_t input = (uint32_t)ctx->tick;
    if (game->rollback) MUST(aura_rollback_input(game->rollback, player, &input, sizeof input));
    game->state[player] = game->state[player] * 31 + input;
  }
  return AURA_OK;
}

static void on_desync(void *user, const aura_desync_t *desync) {
  (void)user;
  bench_require(0, desync->text);
}

static void start(game_t *game, size_t size) {
  aura_system_desc_t system;
  memset(game, 0, sizeof *game);
  REQUIRE((game->state = malloc(size)) != NULL);
  memset(game->state, 1, size);
  MUST(aura_scheduler_create(NULL, &game->scheduler));
  aura_system_desc_init(&system, sizeof system);
  system.phase = AURA_PHASE_FIXED;
  system.run = simulate;
  system.user = game;
  MUST(aura_scheduler_add_system(game->scheduler, &system, NULL));
}

static void start_with_rollback(game_t *game, size_t size, uint32_t check_distance) {
  aura_rollback_desc_t desc;
  aura_rollback_state_desc_t state;
  start(game, size);
  aura_rollback_desc_init(&desc, sizeof desc);
  desc.local_players = 3;
  desc.window = WINDOW;
  desc.check_distance = check_distance;
  desc.on_desync = on_desync;
  MUST(aura_rollback_create(game->scheduler, &desc, &game->rollback));
  aura_rollback_state_desc_init(&state, sizeof state);
  state.name = "state";
  state.memory = game->state;
  state.size = size;
  MUST(aura_rollback_add_state(game->rollback, &state));
}

static void end(game_t *game) {
  if (game->rollback) MUST(aura_rollback_destroy(game->rollback));
  MUST(aura_scheduler_destroy(game->scheduler));
  free(game->state);
}

static void frames(void *user, long count) {
  game_t *game = user;
  while (count-- > 0) {
    uint32_t input = game->frames++;
    for (uint32_t player = 0; player < 2 && game->rollback; player++) {
      MUST(aura_rollback_set_input(game->rollback, player, &input, sizeof input));
    }
    MUST(aura_scheduler_frame(game->scheduler, 1.0 / 60, 0));
  }
}

/* A rewind needs a copy for each tick of the window, so the baseline fills as many buffers in turn as Aura does. */
static unsigned char *copies[WINDOW + 2];

static void copy(void *state, long count) {
  static void *(*volatile copy_bytes)(void *, const void *, size_t) = memcpy;
  static size_t turn;
  while (count-- > 0) copy_bytes(copies[turn++ % (WINDOW + 2)], state, LARGE);
}

static aura_status_t discard(void *user, const void *data, size_t size) {
  (void)user, (void)data, (void)size;
  return AURA_OK;
}

static void sync_test(void) {
  game_t checked, plain;
  aura_rollback_stats_t stats;
  start_with_rollback(&checked, 16, DISTANCE);
  start(&plain, 16);
  bench_t with = {frames, &checked, 0}, without = {frames, &plain, 0};
  bench_pair(&with, &without, 200, 1000);
  MUST(aura_rollback_stats(checked.rollback, &stats, sizeof stats));
  REQUIRE(stats.last_depth == DISTANCE && stats.rollbacks == checked.frames - 1);
  printf("%-44s %10.1f ns  more than a frame with no rollback (%.1f ns)\n", "sync test: distance 7, 16 bytes, 2 players",
         with.ns - without.ns, without.ns);
  end(&checked);
  end(&plain);
}

static void large_save(void) {
  game_t game;
  aura_recording_desc_t recording;
  start_with_rollback(&game, LARGE, 0);
  for (int i = 0; i < WINDOW + 2; i++) REQUIRE((copies[i] = malloc(LARGE)) != NULL);
  bench_t saving = {frames, &game, 0}, copying = {copy, game.state, 0};
  bench_pair(&saving, &copying, 20, 100);
  bench_report("a frame that saves 1 MiB", saving.ns / 1000, "us", "memcpy", copying.ns / 1000, 1.25);

  /* A recording needs the hash of every tick. */
  aura_recording_desc_init(&recording, sizeof recording);
  recording.write = discard;
  MUST(aura_scheduler_start_recording(game.scheduler, &recording));
  bench_pair(&saving, &copying, 20, 100);
  printf("%-44s %10.1f us  %5.2f x memcpy (%.1f us); the rest is one pass of XXH3\n", "a frame that saves and hashes 1 MiB",
         saving.ns / 1000, saving.ns / copying.ns, copying.ns / 1000);
  for (int i = 0; i < WINDOW + 2; i++) free(copies[i]);
  end(&game);
}

int main(void) {
  sync_test();
  large_save();
  return 0;
}
