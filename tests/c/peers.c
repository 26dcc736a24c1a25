#include "test.h"

typedef struct {
  aura_scheduler_t *scheduler;
  aura_rollback_t *rollback;
  aura_id_t peer;
  uint32_t state;
} side_t;

static void log_peer(void *user, const aura_peer_event_t *event) {
  static const char *const changes[] = {"connected", "quiet", "resumed", "timed-out", "failed"};
  const side_t *side = user;
  EXPECT(event->peer == side->peer && event->players == 2 && event->reason[0] == 0);
  log_word(changes[event->change]);
}

static void log_desync(void *user, const aura_desync_t *desync) {
  (void)user;
  EXPECT_CONTAINS(desync->text, "before its first system");
  log_word(desync->state);
}

/* Only player 0's side logs its link. */
static void open_side(side_t *side, uint32_t player, uint64_t match_id) {
  aura_scheduler_desc_t scheduler;
  aura_rollback_desc_t desc;
  aura_rollback_state_desc_t state;
  side->state = 0;
  aura_scheduler_desc_init(&scheduler, sizeof scheduler);
  scheduler.clock = test_clock;
  EXPECT_OK(aura_scheduler_create(&scheduler, &side->scheduler));
  aura_rollback_desc_init(&desc, sizeof desc);
  desc.flags = AURA_ROLLBACK_HASH_SYSTEMS;
  desc.local_players = 1u << player;
  desc.match_id = match_id;
  desc.quiet_seconds = 0.1;
  desc.timeout_seconds = 0.2;
  desc.on_peer = player == 0 ? log_peer : NULL;
  desc.on_desync = log_desync;
  desc.user = side;
  EXPECT_OK(aura_rollback_create(side->scheduler, &desc, &side->rollback));
  aura_rollback_state_desc_init(&state, sizeof state);
  state.name = "world";
  state.memory = &side->state;
  state.size = sizeof side->state;
  EXPECT_OK(aura_rollback_add_state(side->rollback, &state));
  EXPECT_OK(aura_rollback_add_peer(side->rollback, 2u >> player, &side->peer));
}

static void close_sides(side_t sides[2]) {
  for (int i = 0; i < 2; i++) {
    EXPECT_OK(aura_rollback_destroy(sides[i].rollback));
    EXPECT_OK(aura_scheduler_destroy(sides[i].scheduler));
  }
}

static void exchange(side_t sides[2], int frames, bool arrives) {
  for (int turn = 0; turn < 2 * frames; turn++) {
    side_t *from = &sides[turn % 2], *to = &sides[1 - turn % 2];
    unsigned char packet[AURA_MAX_PACKET_SIZE];
    size_t size = 0;
    test.now += 8333333;
    EXPECT_OK(aura_scheduler_frame(from->scheduler, STEP, 0));
    EXPECT_OK(aura_rollback_next_packet(from->rollback, from->peer, packet, sizeof packet, &size));
    if (arrives) EXPECT_OK(aura_rollback_receive(to->rollback, to->peer, packet, size));
    EXPECT_OK(aura_rollback_next_packet(from->rollback, from->peer, packet, sizeof packet, &size));
    EXPECT(size == 0);
  }
}

static void a_link_is_reported_from_start_to_end(void) {
  side_t sides[2];
  aura_peer_stats_t link;
  open_side(&sides[0], 0, 7);
  open_side(&sides[1], 1, 7);
  exchange(sides, 30, true);
  EXPECT_OK(aura_rollback_peer_stats(sides[0].rollback, sides[0].peer, &link, sizeof link));
  EXPECT(link.state == AURA_PEER_CONNECTED && link.players == 2 && link.loss == 0 && link.round_trip_ms < 2);
  EXPECT(link.received_ticks >= 28 && link.agreed_ticks >= 26 && !link.desynced);
  exchange(sides, 15, false);
  exchange(sides, 5, true);
  EXPECT_LOG("connected quiet timed-out resumed");

  sides[1].state = 1;
  exchange(sides, 10, true);
  EXPECT_LOG("world world");
  EXPECT_OK(aura_rollback_remove_peer(sides[0].rollback, sides[0].peer));
  EXPECT_STATUS(AURA_ERR_NOT_FOUND, aura_rollback_peer_stats(sides[0].rollback, sides[0].peer, &link, sizeof link));
  close_sides(sides);
}

static void a_small_buffer_loses_no_packet_and_a_mismatch_is_named(void) {
  side_t sides[2];
  unsigned char packet[256];
  size_t size = 0;
  open_side(&sides[0], 0, 7);
  open_side(&sides[1], 1, 8);
  EXPECT_STATUS(AURA_ERR_BUFFER_TOO_SMALL, aura_rollback_next_packet(sides[0].rollback, sides[0].peer, NULL, 0, &size));
  EXPECT(size == AURA_MAX_PACKET_SIZE);
  EXPECT_OK(aura_rollback_next_packet(sides[0].rollback, sides[0].peer, packet, sizeof packet, &size));
  EXPECT_ERROR(AURA_ERR_SCHEMA_MISMATCH, "the match id is 8 here and 7 at the peer",
               aura_rollback_receive(sides[1].rollback, sides[1].peer, packet, size));
  EXPECT_STATUS(AURA_ERR_CORRUPT, aura_rollback_receive(sides[1].rollback, sides[1].peer, NULL, 0));
  close_sides(sides);
}

static void a_reported_lead_changes_the_rate(void) {
  aura_scheduler_t *scheduler;
  aura_follow_status_t status;
  EXPECT_OK(aura_scheduler_create(NULL, &scheduler));
  EXPECT_OK(aura_scheduler_report_lead(scheduler, 0.6));
  EXPECT_OK(aura_scheduler_follow_status(scheduler, &status, sizeof status));
  EXPECT(status.following && status.lead_ticks == 0.6);
  EXPECT_NEAR(status.rate, 0.99);
  EXPECT_OK(aura_scheduler_stop_following(scheduler));
  EXPECT_OK(aura_scheduler_follow_status(scheduler, &status, sizeof status));
  EXPECT(!status.following && status.rate == 1);
  EXPECT_OK(aura_scheduler_destroy(scheduler));
}

SUITE(peers, CASE(a_link_is_reported_from_start_to_end), CASE(a_small_buffer_loses_no_packet_and_a_mismatch_is_named),
      CASE(a_reported_lead_changes_the_rate))
