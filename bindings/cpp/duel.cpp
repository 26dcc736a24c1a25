// A duel between two machines, with groups, parallel systems and rollback: `make run EXAMPLE=duel`.
//
// Both machines are in this process, joined by a made-up link that delays and loses packets. Afterwards the same
// buttons are played into a plain offline game, with no rollback and no workers, and all three must end alike.
#include <aura.hpp>
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <random>
#include <string>
#include <vector>

namespace {

constexpr std::uint64_t match_ticks = 20 * 60;
constexpr aura::EffectKind<> hit_sound{1};

// Aura compares inputs and hashes the state as bytes, so these types have no padding.
struct Pad {
  std::int8_t stick, fire;
};
struct Shot {
  std::int32_t y, distance_left;  // It is in flight while there is distance left.
};
struct World {
  std::int32_t ship_y[2];
  Shot shots[2];
  std::int32_t score[2];
};

// The simulation, which is the same online and offline. Two ships slide along opposite walls and shoot across.
class Game {
 public:
  World world{{-300, 300}, {}, {}};
  std::function<Pad(std::uint32_t player, std::uint64_t tick)> read_pad;
  std::function<void(std::uint32_t player)> play_hit;
  const aura::Scheduler scheduler = aura::Scheduler::create().value();

  Game() {
    match_ = scheduler.add_group(aura::GroupConfig("match")).value();
    shots_ = scheduler.add_group(aura::GroupConfig("shots").parent(match_)).value();

    // These four share no data, so they may overlap. Aura wakes the workers only while that is worth its cost.
    for (std::uint32_t player = 0; player < 2; player++) {
      const std::string ship = "ship " + std::to_string(player), shot = "shot " + std::to_string(player);
      scheduler.add_system(fixed(ship).group(match_).parallel().writes(ship),
                           [this, player](const aura::Frame& frame) { steer(player, frame); }).value();
      scheduler.add_system(fixed(shot).group(shots_).parallel().writes(shot),
                           [this, player](const aura::Frame& frame) { fly(player, frame); }).value();
    }
    // An ordinary system runs alone, so it may use the whole world and call the scheduler.
    scheduler.add_system(fixed("referee").group(match_).after("match"),
                         [this](const aura::Frame& frame) { referee(frame); }).value();
    scheduler.set_tick_limit(match_ticks).value();
  }

 private:
  static aura::SystemConfig fixed(std::string_view name) { return {aura::Phase::fixed, name}; }

  // Positions are integers, so that every machine gets the same ones.
  static std::int32_t travel(double speed, const aura::Frame& frame) {
    return static_cast<std::int32_t>(std::lround(speed * frame.dt().count()));
  }

  void steer(std::uint32_t player, const aura::Frame& frame) {
    world.ship_y[player] += read_pad(player, frame.tick()).stick * travel(600, frame);
  }

  void fly(std::uint32_t player, const aura::Frame& frame) {
    Shot& shot = world.shots[player];
    if (shot.distance_left > 0) shot.distance_left = std::max(1, shot.distance_left - travel(2400, frame));
  }

  void referee(const aura::Frame& frame) {
    for (std::uint32_t player = 0; player < 2; player++) {
      Shot& shot = world.shots[player];
      if (shot.distance_left == 1) {
        if (std::abs(shot.y - world.ship_y[1 - player]) < 80) score(player);
        shot = {};
      } else if (shot.distance_left == 0 && read_pad(player, frame.tick()).fire) {
        shot = {world.ship_y[player], 1000};
      }
    }
  }

  // A hit slows the shots for half a second. If it was only predicted, Aura takes back the scale and the timer too.
  void score(std::uint32_t player) {
    world.score[player]++;
    play_hit(player);
    if (scheduler.group_time_scale(shots_).value() < 1) return;
    scheduler.set_group_time_scale(shots_, 0.25).value();
    scheduler.add_timer(aura::TimerConfig().group(match_).delay_ticks(30),
                        [this] { return scheduler.set_group_time_scale(shots_, 1); }).value();
  }

  aura::Id match_ = 0, shots_ = 0;
};

// Stands in for the network in one direction. A packet takes 4 to 7 frames, and one in ten is lost.
class Link {
 public:
  explicit Link(std::uint32_t seed) : random_(seed) {}

  void send(int frame, aura::Bytes packet) {
    if (random_() % 10 == 0) return;
    const auto* bytes = static_cast<const std::byte*>(packet.data);
    in_flight_.emplace(frame + 4 + static_cast<int>(random_() % 4), std::vector(bytes, bytes + packet.size));
  }

  template <class F>
  void deliver(int frame, F receive) {
    const auto [first, last] = in_flight_.equal_range(frame);
    for (auto it = first; it != last; ++it) receive(aura::Bytes{it->second.data(), it->second.size()});
    in_flight_.erase(first, last);
  }

 private:
  std::mt19937 random_;
  std::multimap<int, std::vector<std::byte>> in_flight_;
};

// One player's machine: the game, with workers, a rollback and the other machine as its peer.
class Machine {
 public:
  Game game;
  Link inbox;
  std::vector<Pad> pressed;  // What the local player held in each tick.
  int confirmed_sounds = 0, cancelled_sounds = 0;
  aura::Rollback rollback;

  explicit Machine(std::uint32_t player) : inbox(player), player_(player), whim_(player + 10) {
    game.scheduler.set_workers(aura::WorkersConfig(2)).value();

    aura::RollbackConfig config;
    config.input<Pad>().local_players(1u << player).input_delay(1);
    config.on_desync([](const aura::Desync& desync) { std::puts(std::string(desync.text).c_str()); });
    config.on_effect([this](const aura::Effect& effect) {
      // A real game starts the sound when it is `fired`, and fades it out if it is `cancelled`.
      if (effect.stage == aura::EffectStage::confirmed) confirmed_sounds++;
      if (effect.stage == aura::EffectStage::cancelled) cancelled_sounds++;
    });
    rollback = aura::Rollback::create(game.scheduler, config).value();
    rollback.add_state("world", game.world).value();
    peer_ = rollback.add_peer(1u << (1 - player)).value();

    game.read_pad = [this](std::uint32_t who, std::uint64_t) { return rollback.input<Pad>(who).value(); };
    game.play_hit = [this](std::uint32_t who) { rollback.effect(hit_sound, who).value(); };
  }

  void run_frame(int frame, Link& outbox) {
    inbox.deliver(frame, [&](aura::Bytes packet) { rollback.receive(peer_, packet).value(); });
    rollback.set_input(player_, bot()).value();
    game.scheduler.frame(aura::Seconds(1.0 / 60)).value();
    rollback.send_packets(peer_, [&](aura::Bytes packet) { outbox.send(frame, packet); }).value();

    while (pressed.size() < rollback.stats()->local_input_ticks) {
      pressed.push_back(rollback.local_input<Pad>(player_, pressed.size()).value());
    }
  }

  // The match is over when both machines have confirmed its last tick, and found their hashes to be the same.
  bool finished() const { return rollback.peer_stats(peer_)->agreed_ticks == match_ticks; }

 private:
  // Stands in for a gamepad. Now and then it looks at the screen, and chases the other ship or dodges.
  Pad bot() {
    if (whim_() % 10 != 0) return held_;
    const bool below = game.world.ship_y[player_] < game.world.ship_y[1 - player_], dodge = whim_() % 4 == 0;
    held_.stick = below != dodge ? 1 : -1;
    held_.fire = whim_() % 2 == 0;
    return held_;
  }

  std::uint32_t player_;
  std::mt19937 whim_;
  Pad held_{};
  aura::Id peer_ = 0;
};

void expect(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "FAILED: %s\n", what);
  std::exit(1);
}

}  // namespace

int main() {
  std::puts("Two bots duel for 20 seconds, over a link with about 90 ms of lag each way and 10% loss.");
  Machine machines[2] = {Machine(0), Machine(1)};
  for (int frame = 0; !machines[0].finished() || !machines[1].finished(); frame++) {
    expect(frame < 60 * 60, "the machines agree on every tick within a minute");
    machines[0].run_frame(frame, machines[1].inbox);
    machines[1].run_frame(frame, machines[0].inbox);
  }

  Game offline;
  int sounds = 0;
  offline.read_pad = [&](std::uint32_t player, std::uint64_t tick) { return machines[player].pressed.at(tick); };
  offline.play_hit = [&](std::uint32_t) { sounds++; };
  for (std::uint64_t tick = 0; tick < match_ticks; tick++) offline.scheduler.frame(aura::Seconds(1.0 / 60)).value();

  for (int player = 0; player < 2; player++) {
    const Machine& machine = machines[player];
    const World& world = machine.game.world;
    const int rewinds = static_cast<int>(machine.rollback.stats()->rollbacks);
    std::printf("Machine %d: the score is %d to %d, after %d rewinds. Hits that were predicted wrongly: %d.\n", player,
                world.score[0], world.score[1], rewinds, machine.cancelled_sounds);
    expect(rewinds > 0, "the lag causes rewinds");
    expect(std::memcmp(&world, &offline.world, sizeof world) == 0, "the world ends as it does offline");
    expect(sounds > 0 && machine.confirmed_sounds == sounds, "each hit is confirmed once");
  }
  std::printf("Offline:   the score is %d to %d. All three games ended in the same state, with no desync.\n",
              offline.world.score[0], offline.world.score[1]);
}
