/* Plays a game in which the other player's input arrives late, and ends with the hash of the same game played offline.
 * Then it plants a fault, and the sync test names the system that has it. */
#include <inttypes.h>
#include <string.h>

#include "example.h"

enum { TICKS = 600, MOST_LATE = 9, FAULT_TICK = 240, BUMP = 1 };

typedef struct {
  int32_t position[2], speed[2], wind;
  uint32_t dice;
} world_t;

typedef struct {
  aura_scheduler_t *scheduler;
  aura_rollback_t *rollback;
  world_t world; /* All that a tick changes. Aura saves and loads it. */
  bool has_fault;
  int32_t gusts; /* The fault: `weather` changes this too, and no rewind restores it. */
  int effects[3];
  bool is_fault_named;
} game_t;

/* The way that a player pushes in a tick. It changes every few ticks. */
static int8_t stick(uint32_t player, uint64_t tick) {
  return (int8_t)((int)((tick / (7 + 4 * player) + player) * 2654435761u >> 13 & 0xff) % 3 - 1);
}

static aura_status_t weather(void *user, const aura_frame_context_t *ctx) {
  game_t *game = user;
  game->world.dice = game->world.dice * 1664525u + 1013904223u;
  game->world.wind = (int32_t)(game->world.dice >> 30) - 1;
  if (game->has_fault && ctx->tick >= FAULT_TICK) game->world.wind += ++game->gusts;
  return AURA_OK;
}

static aura_status_t move(void *user, const aura_frame_context_t *ctx) {
  game_t *game = user;
  world_t *world = &game->world;
  (void)ctx;
  for (uint32_t player = 0; player < 2; player++) {
    int8_t input;
    must(aura_rollback_input(game->rollback, player, &input, sizeof input));
    world->speed[player] += 3 * input;
    world->position[player] += world->speed[player] + world->wind;
    if (abs(world->position[player]) < 300) continue;
    world->position[player] = world->speed[player] = 0;
    /* A sound played here would play again in each rerun. An effect is heard once. */
    must(aura_rollback_effect(game->rollback, BUMP, player, NULL, 0));
  }
  return AURA_OK;
}

static void on_effect(void *user, const aura_effect_t *effect) { ((game_t *)user)->effects[effect->stage]++; }

static void on_desync(void *user, const aura_desync_t *desync) {
  printf("with a fault:  %s\n", desync->text);
  ((game_t *)user)->is_fault_named = desync->tick == FAULT_TICK && strcmp(desync->system, "weather") == 0;
}

static void add_system(game_t *game, const char *name, aura_system_fn run) {
  aura_system_desc_t system;
  aura_system_desc_init(&system, sizeof system);
  system.phase = AURA_PHASE_FIXED;
  system.name = name;
  system.run = run;
  system.user = game;
  must(aura_scheduler_add_system(game->scheduler, &system, NULL));
}

static void start_game(game_t *game, uint32_t local_players, uint32_t check_distance) {
  memset(game, 0, sizeof *game);
  must(aura_scheduler_create(NULL, &game->scheduler));
  must(aura_scheduler_set_tick_limit(game->scheduler, TICKS));
  add_system(game, "weather", weather);
  add_system(game, "move", move);

  aura_rollback_desc_t desc;
  aura_rollback_desc_init(&desc, sizeof desc);
  desc.local_players = local_players;
  desc.input_size = sizeof(int8_t);
  desc.check_distance = check_distance;
  desc.flags = check_distance > 0 ? AURA_ROLLBACK_HASH_SYSTEMS : 0;
  desc.on_effect = on_effect;
  desc.on_desync = on_desync;
  desc.user = game;
  must(aura_rollback_create(game->scheduler, &desc, &game->rollback));

  aura_rollback_state_desc_t state;
  aura_rollback_state_desc_init(&state, sizeof state);
  state.name = "world";
  state.memory = &game->world;
  state.size = sizeof game->world;
  must(aura_rollback_add_state(game->rollback, &state));
}

/* Returns the hash of the world as the game has left it. */
static uint64_t end_game(game_t *game) {
  const unsigned char *bytes = (const unsigned char *)&game->world;
  uint64_t hash = 0;
  for (size_t i = 0; i < sizeof game->world; i++) hash = (hash ^ bytes[i]) * UINT64_C(1099511628211);
  must(aura_rollback_destroy(game->rollback));
  must(aura_scheduler_destroy(game->scheduler));
  return hash;
}

static void hold_stick(game_t *game, uint32_t player, uint64_t tick) {
  int8_t input = stick(player, tick);
  must(aura_rollback_set_input(game->rollback, player, &input, sizeof input));
}

/* Both players are at this machine, so nothing is predicted. */
static void play_offline(game_t *game) {
  for (uint64_t tick = 0; tick < TICKS; tick++) {
    hold_stick(game, 0, tick);
    hold_stick(game, 1, tick);
    must(aura_scheduler_frame(game->scheduler, 1.0 / 60, 0));
  }
}

/* Each of player 1's inputs arrives 2 to 9 frames after its tick, so they are out of order too. */
static void play_with_late_inputs(game_t *game) {
  for (uint64_t frame = 0; frame < TICKS + MOST_LATE; frame++) {
    for (uint64_t tick = frame < MOST_LATE ? 0 : frame - MOST_LATE; tick < frame && tick < TICKS; tick++) {
      int8_t input = stick(1, tick);
      if (tick + 2 + tick * 5 % 8 == frame) must(aura_rollback_confirm_input(game->rollback, 1, tick, &input, 1));
    }
    hold_stick(game, 0, frame);
    must(aura_scheduler_frame(game->scheduler, 1.0 / 60, 0));
  }
}

int main(void) {
  game_t game;
  start_game(&game, 1 | 2, 0);
  play_offline(&game);
  int bumps = game.effects[AURA_EFFECT_CONFIRMED];
  uint64_t offline = end_game(&game);
  printf("offline:       hash %016" PRIx64 " after %d ticks, with %d bumps\n", offline, TICKS, bumps);

  aura_rollback_stats_t stats;
  start_game(&game, 1, 0);
  play_with_late_inputs(&game);
  must(aura_rollback_stats(game.rollback, &stats, sizeof stats));
  uint64_t late = end_game(&game);
  printf("late inputs:   hash %016" PRIx64 " after %d ticks, with %d bumps\n", late, (int)stats.confirmed_ticks,
         game.effects[AURA_EFFECT_CONFIRMED]);
  printf("               %d rollbacks ran %d ticks again, and cancelled %d predicted bumps\n", (int)stats.rollbacks,
         (int)stats.resimulated_ticks, game.effects[AURA_EFFECT_CANCELLED]);
  bool same = late == offline && game.effects[AURA_EFFECT_CONFIRMED] == bumps && stats.rollbacks > 0;

  start_game(&game, 1 | 2, 7);
  game.has_fault = true;
  play_offline(&game);
  end_game(&game);
  return same && game.is_fault_named ? 0 : 1;
}
