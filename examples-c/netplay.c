/* Two processes play a rollback game over UDP on 127.0.0.1, with made-up lag and loss, and end with the same hash. */
#define _POSIX_C_SOURCE 200809L
#define _DARWIN_C_SOURCE

#include <arpa/inet.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "example.h"
#include "made_up.h"

enum { TICKS = 180, HELD_PACKETS = 64, GIVE_UP_SECONDS = 30, LINGER_FRAMES = 30 };

typedef struct {
  double due;
  size_t size; /* 0 while the place is free. */
  unsigned char bytes[AURA_MAX_PACKET_SIZE];
} packet_t;

typedef struct {
  struct {
    int64_t position[2];
    uint64_t hash;
  } world;
  uint32_t player;
  aura_rollback_t *rollback;
  aura_id_t peer;
  int socket, frames_since_done, desyncs;
  uint64_t seed;
  packet_t held[HELD_PACKETS]; /* Packets on their way through the made-up lag. */
} game_t;

/* INPUT: passes on what has arrived, and says what the local player holds. */
static aura_status_t read_input(void *user, const aura_frame_context_t *ctx) {
  game_t *game = user;
  unsigned char packet[AURA_MAX_PACKET_SIZE];
  ssize_t size;
  while ((size = recv(game->socket, packet, sizeof packet, 0)) >= 0) {
    /* A bad packet changes nothing, so the game goes on. */
    if (aura_rollback_receive(game->rollback, game->peer, packet, (size_t)size) != AURA_OK) puts(aura_last_error());
  }
  int32_t stick = (int32_t)((ctx->frame / (7 + 4 * game->player)) % 3) - 1;
  return aura_rollback_set_input(game->rollback, game->player, &stick, sizeof stick);
}

/* FIXED: the whole simulation. It knows nothing of the network. */
static aura_status_t move(void *user, const aura_frame_context_t *ctx) {
  game_t *game = user;
  for (uint32_t player = 0; player < 2 && ctx->tick < TICKS; player++) {
    int32_t stick;
    must(aura_rollback_input(game->rollback, player, &stick, sizeof stick));
    game->world.position[player] += stick;
    game->world.hash = (game->world.hash ^ (uint64_t)game->world.position[player]) * UINT64_C(0x100000001b3) + 1;
  }
  return AURA_OK;
}

/* CLEANUP: sends the frame's packets. One in twenty is lost, and the others take 30 to 70 ms. */
static aura_status_t send_packets(void *user, const aura_frame_context_t *ctx) {
  game_t *game = user;
  for (packet_t *packet = game->held; packet < game->held + HELD_PACKETS; packet++) {
    if (packet->size > 0 && packet->due > ctx->real_time) continue;
    if (packet->size > 0 && between(&game->seed, 0, 1) >= 0.05) send(game->socket, packet->bytes, packet->size, 0);
    must(aura_rollback_next_packet(game->rollback, game->peer, packet->bytes, sizeof packet->bytes, &packet->size));
    packet->due = ctx->real_time + between(&game->seed, 0.03, 0.07);
  }
  /* The other side may still need our last inputs, so we keep sending for a while after our own end. */
  aura_rollback_stats_t stats;
  must(aura_rollback_stats(game->rollback, &stats, sizeof stats));
  game->frames_since_done += stats.confirmed_ticks >= TICKS;
  return game->frames_since_done > LINGER_FRAMES ? aura_scheduler_stop(ctx->scheduler) : AURA_OK;
}

static void on_peer(void *user, const aura_peer_event_t *event) {
  const game_t *game = user;
  if (event->change == AURA_PEER_EVENT_CONNECTED) printf("player %u: the peer has connected\n", (unsigned)game->player);
}

static void on_desync(void *user, const aura_desync_t *desync) {
  game_t *game = user;
  game->desyncs++;
  puts(desync->text);
}

static void add_system(aura_scheduler_t *scheduler, uint32_t phase, aura_system_fn run, game_t *game) {
  aura_system_desc_t desc;
  aura_system_desc_init(&desc, sizeof desc);
  desc.phase = phase;
  desc.run = run;
  desc.user = game;
  must(aura_scheduler_add_system(scheduler, &desc, NULL));
}

/* Returns the hash of the game. */
static uint64_t play(uint32_t player, int socket) {
  static game_t game;
  aura_scheduler_t *scheduler;
  aura_rollback_desc_t desc;
  aura_rollback_state_desc_t state;
  aura_rollback_stats_t stats;
  aura_peer_stats_t link;

  alarm(GIVE_UP_SECONDS);
  game.player = player;
  game.socket = socket;
  game.seed = player + 1;
  must(aura_scheduler_create(NULL, &scheduler));
  must(aura_scheduler_set_target_fps(scheduler, 60));
  add_system(scheduler, AURA_PHASE_INPUT, read_input, &game);
  add_system(scheduler, AURA_PHASE_FIXED, move, &game);
  add_system(scheduler, AURA_PHASE_CLEANUP, send_packets, &game);

  aura_rollback_desc_init(&desc, sizeof desc);
  desc.local_players = 1u << player;
  desc.on_peer = on_peer;
  desc.on_desync = on_desync;
  desc.user = &game;
  must(aura_rollback_create(scheduler, &desc, &game.rollback));
  aura_rollback_state_desc_init(&state, sizeof state);
  state.name = "world";
  state.memory = &game.world;
  state.size = sizeof game.world;
  must(aura_rollback_add_state(game.rollback, &state));
  must(aura_rollback_add_peer(game.rollback, 1u << (1 - player), &game.peer));

  must(aura_scheduler_run(scheduler));

  must(aura_rollback_stats(game.rollback, &stats, sizeof stats));
  must(aura_rollback_peer_stats(game.rollback, game.peer, &link, sizeof link));
  printf("player %u: hash %016" PRIx64 " after %d ticks and %" PRIu64 " rollbacks; round trip %.0f ms, lead %+.2f\n",
         (unsigned)player, game.world.hash, TICKS, stats.rollbacks, link.round_trip_ms, link.lead_ticks);
  must(aura_rollback_destroy(game.rollback));
  must(aura_scheduler_destroy(scheduler));
  if (game.desyncs > 0) exit(1);
  return game.world.hash;
}

static void require(int worked, const char *what) {
  if (worked) return;
  perror(what);
  exit(1);
}

/* Two sockets on free ports, each connected to the other so that it hears nobody else. */
static void open_sockets(int sockets[2]) {
  struct sockaddr_in addresses[2];
  memset(addresses, 0, sizeof addresses);
  for (int i = 0; i < 2; i++) {
    socklen_t size = sizeof addresses[i];
    addresses[i].sin_family = AF_INET;
    addresses[i].sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    require((sockets[i] = socket(AF_INET, SOCK_DGRAM, 0)) >= 0, "socket");
    require(bind(sockets[i], (struct sockaddr *)&addresses[i], size) == 0, "bind");
    require(getsockname(sockets[i], (struct sockaddr *)&addresses[i], &size) == 0, "getsockname");
    require(fcntl(sockets[i], F_SETFL, O_NONBLOCK) == 0, "fcntl");
  }
  for (int i = 0; i < 2; i++) {
    require(connect(sockets[i], (struct sockaddr *)&addresses[1 - i], sizeof addresses[i]) == 0, "connect");
  }
}

int main(void) {
  int sockets[2], results[2], status;
  uint64_t ours, theirs;

  open_sockets(sockets);
  require(pipe(results) == 0, "pipe");
  pid_t child = fork();
  require(child >= 0, "fork");
  ours = play(child == 0, sockets[child == 0]);
  if (child == 0) return write(results[1], &ours, sizeof ours) != sizeof ours;

  close(results[1]);
  int same = read(results[0], &theirs, sizeof theirs) == sizeof theirs && theirs == ours;
  require(waitpid(child, &status, 0) == child, "waitpid");
  puts(same ? "both ended with the same hash" : "the hashes differ");
  return !same || status != 0;
}
