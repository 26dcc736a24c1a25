/* A two-player game with 16 bytes of state on Aura. src/peers/ggrs.rs plays the same game. */
#include "../../bench.h"

enum { LAG_FRAMES = 3 };

typedef struct {
  uint64_t state[2];
  uint64_t frames, desyncs;
  aura_scheduler_t *scheduler;
  aura_rollback_t *rollback;
  uint32_t local_players;
  aura_id_t peer;
  /* The packets of the last few frames, on their way to the other side. */
  size_t sizes[LAG_FRAMES + 1];
  unsigned char packets[LAG_FRAMES + 1][AURA_MAX_PACKET_SIZE];
} side_t;

static uint32_t script(uint32_t player, uint64_t frame) { return (uint32_t)((frame + 2 * player) / 5); }

static aura_status_t advance(void *user, const aura_frame_context_t *ctx) {
  side_t *side = user;
  for (uint32_t player = 0; player < 2; player++) {
    uint32_t input = script(player, ctx->tick);
    if (side->rollback) MUST(aura_rollback_input(side->rollback, player, &input, sizeof input));
    side->state[player] = side->state[player] * 31 + input;
  }
  return AURA_OK;
}

static void count_desync(void *user, const aura_desync_t *desync) {
  (void)desync;
  ((side_t *)user)->desyncs++;
}

/* With no local players there is no rollback. With one, the other is at a peer. */
side_t *host_side(uint32_t local_players, uint32_t check_distance) {
  side_t *side = calloc(1, sizeof *side);
  REQUIRE(side != NULL);
  side->local_players = local_players;
  MUST(aura_scheduler_create(NULL, &side->scheduler));
  aura_system_desc_t system;
  aura_system_desc_init(&system, sizeof system);
  system.phase = AURA_PHASE_FIXED, system.run = advance, system.user = side;
  MUST(aura_scheduler_add_system(side->scheduler, &system, NULL));
  if (local_players == 0) return side;

  aura_rollback_desc_t desc;
  aura_rollback_desc_init(&desc, sizeof desc);
  desc.local_players = local_players, desc.check_distance = check_distance;
  desc.on_desync = count_desync, desc.user = side;
  MUST(aura_rollback_create(side->scheduler, &desc, &side->rollback));
  aura_rollback_state_desc_t state;
  aura_rollback_state_desc_init(&state, sizeof state);
  state.name = "state", state.memory = side->state, state.size = sizeof side->state;
  MUST(aura_rollback_add_state(side->rollback, &state));
  if (local_players != 3) MUST(aura_rollback_add_peer(side->rollback, 3 ^ local_players, &side->peer));
  return side;
}

static void frame(side_t *side) {
  for (uint32_t player = 0; player < 2; player++) {
    uint32_t input = script(player, side->frames);
    if (side->local_players >> player & 1) MUST(aura_rollback_set_input(side->rollback, player, &input, sizeof input));
  }
  MUST(aura_scheduler_frame(side->scheduler, 1.0 / 60, 0));
  side->frames++;
}

void host_side_frames(side_t *side, uint64_t frames) {
  while (frames-- > 0) frame(side);
}

static void peer_frame(side_t *side, const side_t *other) {
  size_t sent = side->frames % (LAG_FRAMES + 1), due = (side->frames + 1) % (LAG_FRAMES + 1), more;
  size_t size = other->sizes[due];
  if (size > 0) MUST(aura_rollback_receive(side->rollback, side->peer, other->packets[due], size));
  frame(side);
  unsigned char *packet = side->packets[sent];
  MUST(aura_rollback_next_packet(side->rollback, side->peer, packet, AURA_MAX_PACKET_SIZE, &side->sizes[sent]));
  MUST(aura_rollback_next_packet(side->rollback, side->peer, packet, AURA_MAX_PACKET_SIZE, &more));
  REQUIRE(more == 0);
}

void host_match_frames(side_t *first, side_t *second, uint64_t frames) {
  while (frames-- > 0) peer_frame(first, second), peer_frame(second, first);
}

/* Checks that the side has kept up, rolled back and stayed in agreement. */
void host_side_end(side_t *side) {
  if (side->rollback) {
    aura_rollback_stats_t stats;
    MUST(aura_rollback_stats(side->rollback, &stats, sizeof stats));
    REQUIRE(side->desyncs == 0 && stats.confirmed_ticks + 20 > side->frames * 97 / 100);
    REQUIRE(stats.rollbacks + 20 > side->frames / 6);
    MUST(aura_rollback_destroy(side->rollback));
  }
  MUST(aura_scheduler_destroy(side->scheduler));
  free(side);
}
