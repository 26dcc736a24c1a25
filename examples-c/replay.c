/* Records a run with random frame times, plays it back to the same hash, then finds a system that is not
 * deterministic. */
#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "example.h"

enum { THRUST = 1, EXPLODE = 2, FRAMES = 600, AMBUSH_TICK = 240 };

typedef struct {
  aura_scheduler_t *scheduler;
  aura_commands_t *commands;
  uint64_t position, speed, score, enemy, dice; /* The simulation's state, which the hash covers. */
  bool unseeded;
} game_t;

static uint64_t roll(uint64_t *dice) {
  *dice = *dice * UINT64_C(6364136223846793005) + 1;
  return *dice >> 33;
}

static aura_status_t apply(void *user, const aura_command_t *command) {
  game_t *game = user;
  if (command->kind == THRUST) game->speed += *(const uint32_t *)command->payload;
  if (command->kind == EXPLODE) game->score += game->position % 100;
  return AURA_OK;
}

static aura_status_t take_commands(void *user, const aura_frame_context_t *ctx) {
  return aura_commands_take(((game_t *)user)->commands, ctx->tick, apply, user);
}

/* When the bug is switched on, this system uses random numbers that the seed does not control. */
static aura_status_t ai(void *user, const aura_frame_context_t *ctx) {
  game_t *game = user;
  if (game->unseeded && ctx->tick >= AMBUSH_TICK) game->enemy += 1 + (uint64_t)(rand() % 1000);
  return AURA_OK;
}

/* A command that a tick pushes is not recorded, because the same tick pushes it again during the playback. */
static aura_status_t move(void *user, const aura_frame_context_t *ctx) {
  game_t *game = user;
  game->position += game->speed;
  return roll(&game->dice) % 20 ? AURA_OK : aura_commands_push_at(game->commands, ctx->tick + 30, EXPLODE, NULL, 0);
}

static uint64_t hash_of(const game_t *game) {
  uint64_t parts[] = {game->position, game->speed, game->score, game->enemy, game->dice}, hash = 0;
  for (int i = 0; i < 5; i++) hash = (hash ^ parts[i]) * UINT64_C(1099511628211);
  return hash;
}

static aura_status_t hash(void *game, uint64_t *out) {
  *out = hash_of(game);
  return AURA_OK;
}

static void start_game(game_t *game, uint64_t seed) {
  const char *names[] = {"commands", "unseeded-ai", "movement"};
  aura_system_fn runs[] = {take_commands, ai, move};
  memset(game, 0, sizeof *game);
  game->dice = seed;
  must(aura_scheduler_create(NULL, &game->scheduler));
  must(aura_scheduler_commands(game->scheduler, &game->commands));
  for (int i = 0; i < 3; i++) {
    aura_system_desc_t system;
    aura_system_desc_init(&system, sizeof system);
    system.phase = AURA_PHASE_FIXED;
    system.name = names[i];
    system.run = runs[i];
    system.user = game;
    must(aura_scheduler_add_system(game->scheduler, &system, NULL));
  }
}

/* Pushes random input as a player would, and runs a frame of 4 to 40 ms. */
static void live_frame(game_t *game) {
  uint32_t thrust = (uint32_t)rand() % 10;
  if (rand() % 3 == 0) must(aura_commands_push(game->commands, THRUST, &thrust, sizeof thrust));
  must(aura_scheduler_frame(game->scheduler, (4 + rand() % 37) / 1000.0, 0));
}

static uint64_t record(const char *path) {
  game_t game;
  aura_recording_desc_t recording;
  aura_recording_desc_init(&recording, sizeof recording);
  recording.path = path;
  recording.build = "example 1.0";
  recording.seed = (uint64_t)rand();
  recording.flags = AURA_RECORDING_HASH_SYSTEMS;
  recording.hash = hash;
  recording.user = &game;
  start_game(&game, recording.seed);
  must(aura_scheduler_start_recording(game.scheduler, &recording));
  for (int frame = 0; frame < FRAMES; frame++) live_frame(&game);
  must(aura_scheduler_stop_recording(game.scheduler));
  must(aura_scheduler_destroy(game.scheduler));
  return hash_of(&game);
}

static void start_playback(game_t *game, aura_replay_t *replay, uint64_t seed) {
  aura_playback_desc_t playback;
  aura_playback_desc_init(&playback, sizeof playback);
  playback.hash = hash;
  playback.user = game;
  start_game(game, seed);
  must(aura_scheduler_start_playback(game->scheduler, replay, &playback));
}

static void explain(void *found, const aura_divergence_t *divergence) {
  printf("with the bug:  %s\n", divergence->text);
  *(bool *)found = divergence->tick == AMBUSH_TICK && strcmp(divergence->system, "unseeded-ai") == 0;
}

int main(int argc, char **argv) {
  char path[4096];
  snprintf(path, sizeof path, "%s.aurareplay", argc > 0 ? argv[0] : "replay");
  srand((unsigned)time(NULL));
  uint64_t recorded = record(path);

  aura_replay_t *replay;
  aura_replay_info_t info;
  must(aura_replay_open(path, &replay));
  must(aura_replay_info(replay, &info, sizeof info));
  printf("recorded:      hash %016" PRIx64 " after %d ticks and %d commands\n", recorded, (int)info.ticks,
         (int)info.commands);

  /* This run has different frame times and different live input. The playback ignores that input. */
  game_t game;
  aura_playback_status_t status;
  start_playback(&game, replay, info.seed);
  do {
    live_frame(&game);
    must(aura_scheduler_playback_status(game.scheduler, &status, sizeof status));
  } while (status.state == AURA_REPLAY_ACTIVE);
  printf("played back:   hash %016" PRIx64 " after %d ticks\n", hash_of(&game), (int)status.ticks);
  bool same = hash_of(&game) == recorded && !status.diverged, found = false;
  must(aura_scheduler_destroy(game.scheduler));

  start_playback(&game, replay, info.seed);
  game.unseeded = true;
  must(aura_scheduler_run_playback(game.scheduler, 0));
  must(aura_scheduler_playback_divergence(game.scheduler, explain, &found));
  must(aura_scheduler_destroy(game.scheduler));

  must(aura_replay_destroy(replay));
  remove(path);
  return same && found ? 0 : 1;
}
