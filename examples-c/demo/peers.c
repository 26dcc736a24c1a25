/* The second page: two peers of a rollback game in one process, joined by a made-up link. */
#include "demo.h"

enum { SPEED = 5, TURNS_PER_SECOND = 2, WALL_GAP = 60 };

/* FIXED: each player's input is a direction, in which its disc moves until it meets a wall. */
static aura_status_t move_players(void *user, const aura_frame_context_t *ctx) {
  side_t *side = user;
  (void)ctx;
  for (uint32_t player = 0; player < 2; player++) {
    int8_t stick[2];
    must(aura_rollback_input(side->rollback, player, stick, sizeof stick));
    int32_t *at = side->world[player];
    at[0] = SDL_clamp(at[0] + SPEED * stick[0], RADIUS, ARENA_WIDTH - RADIUS);
    at[1] = SDL_clamp(at[1] + SPEED * stick[1], RADIUS, PEER_ARENA_HEIGHT - RADIUS);
  }
  return AURA_OK;
}

static void count_desync(void *user, const aura_desync_t *desync) {
  (void)desync;
  ((side_t *)user)->desyncs++;
}

static uint64_t read_link_clock(void *user) { return (uint64_t)(((const demo_t *)user)->link_seconds * 1e9); }

void create_peers(demo_t *demo) {
  for (uint32_t player = 0; player < 2; player++) {
    side_t *side = &demo->sides[player];
    for (int i = 0; i < 2; i++) {
      side->world[i][0] = ARENA_WIDTH * (i + 1) / 3;
      side->world[i][1] = PEER_ARENA_HEIGHT / 2;
    }
    aura_scheduler_desc_t scheduler;
    aura_scheduler_desc_init(&scheduler, sizeof scheduler);
    scheduler.clock = read_link_clock;
    scheduler.user = demo;
    must(aura_scheduler_create(&scheduler, &side->scheduler));

    aura_system_desc_t system;
    aura_system_desc_init(&system, sizeof system);
    system.phase = AURA_PHASE_FIXED;
    system.run = move_players;
    system.user = side;
    must(aura_scheduler_add_system(side->scheduler, &system, NULL));

    aura_rollback_desc_t rollback;
    aura_rollback_desc_init(&rollback, sizeof rollback);
    rollback.local_players = 1u << player;
    rollback.input_size = sizeof side->stick;
    rollback.on_desync = count_desync;
    rollback.user = side;
    must(aura_rollback_create(side->scheduler, &rollback, &side->rollback));

    aura_rollback_state_desc_t state;
    aura_rollback_state_desc_init(&state, sizeof state);
    state.name = "world";
    state.memory = side->world;
    state.size = sizeof side->world;
    must(aura_rollback_add_state(side->rollback, &state));
    must(aura_rollback_add_peer(side->rollback, 1u << (1 - player), &side->peer));
  }
}

void destroy_peers(demo_t *demo) {
  for (int player = 0; player < 2; player++) {
    must(aura_rollback_destroy(demo->sides[player].rollback));
    must(aura_scheduler_destroy(demo->sides[player].scheduler));
  }
}

/* A player turns now and then, and before it reaches a wall. */
static void steer(demo_t *demo, side_t *side, uint32_t player, double seconds) {
  const int32_t size[2] = {ARENA_WIDTH, PEER_ARENA_HEIGHT};
  for (int axis = 0; axis < 2; axis++) {
    int32_t at = side->world[player][axis];
    if (SDL_randf_r(&demo->link_seed) < TURNS_PER_SECOND * seconds) {
      side->stick[axis] = (int8_t)(SDL_rand_r(&demo->link_seed, 3) - 1);
    }
    if (at < WALL_GAP || at > size[axis] - WALL_GAP) side->stick[axis] = at < WALL_GAP ? 1 : -1;
  }
  must(aura_rollback_set_input(side->rollback, player, side->stick, sizeof side->stick));
}

static void play_side(demo_t *demo, uint32_t player, double seconds) {
  side_t *side = &demo->sides[player], *other = &demo->sides[1 - player];
  for (packet_t *packet = side->inbox; packet < side->inbox + IN_FLIGHT; packet++) {
    if (packet->size == 0 || packet->due > demo->link_seconds) continue;
    must(aura_rollback_receive(side->rollback, side->peer, packet->bytes, packet->size));
    packet->size = 0;
  }
  steer(demo, side, player, seconds);
  must(aura_scheduler_frame(side->scheduler, seconds, 0));
  for (packet_t *packet = other->inbox; packet < other->inbox + IN_FLIGHT; packet++) {
    if (packet->size > 0) continue;
    must(aura_rollback_next_packet(side->rollback, side->peer, packet->bytes, sizeof packet->bytes, &packet->size));
    if (packet->size == 0) break;
    packet->due = demo->link_seconds + lag_ms(demo) / 2000.0 * (0.9 + 0.2 * SDL_randf_r(&demo->link_seed));
  }

  must(aura_rollback_stats(side->rollback, &side->stats, sizeof side->stats));
  must(aura_rollback_peer_stats(side->rollback, side->peer, &side->link, sizeof side->link));
  for (int i = 0; i < 2; i++) {
    AGE(side->trails[i]);
    side->trails[i][0] = (point_t){(float)side->world[i][0], (float)side->world[i][1]};
  }
}

/* UPDATE: one frame of each peer. Their time passes only while their page is shown. */
aura_status_t play_peers(void *user, const aura_frame_context_t *ctx) {
  demo_t *demo = user;
  if (!demo->shows_peers) return AURA_OK;
  demo->link_seconds += ctx->dt;
  for (uint32_t player = 0; player < 2; player++) play_side(demo, player, ctx->dt);
  return AURA_OK;
}
