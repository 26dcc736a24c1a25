#include <functional>

#include "support.hpp"

namespace {

struct Pad {
  std::int16_t stick;
};
constexpr aura::CommandKind<int> bonus{1};
constexpr aura::EffectKind<int> beep{1};

/// Each tick adds both players' sticks and bonuses to `sum`, and beeps if player 1's stick is at rest.
struct Match : Rig {
  void start(aura::RollbackConfig chosen = {}) {
    rollback = aura::Rollback::create(scheduler, chosen.input<Pad>()).value();
    CHECK_OK(rollback.add_state("sum", sum));
    CHECK_OK(scheduler.add_system(aura::SystemConfig(Phase::fixed, "add"), [this](const aura::Frame& frame) {
      reruns += frame.resimulating();
      Pad first{};
      rollback.input(0, &first, sizeof first).value();
      sum += first.stick + rollback.input<Pad>(1)->stick;
      if (rollback.input<Pad>(1)->stick == 0) rollback.effect(beep, 9, sum).value();
      return scheduler.commands().take(frame.tick(), [&](const aura::Command& command) {
        sum += *command.as(bonus);
        log.push_back("from " + (command.player ? std::to_string(*command.player) : "the game"));
      });
    }));
  }

  int sum = 0, reruns = 0;
  aura::Rollback rollback;
};

}  // namespace

TEST_CASE_FIXTURE(Match, "a late input reruns its ticks, and cancels the effects that they no longer make") {
  start(aura::RollbackConfig().on_effect([this, token = Token(&freed)](const aura::Effect& effect) {
    const char* stages[] = {"fired ", "confirmed ", "cancelled "};
    log.push_back(stages[static_cast<int>(effect.stage)] + std::to_string(*effect.as(beep)));
    CHECK((effect.is(beep) && effect.key == 9 && !effect.as(aura::EffectKind<int>{2}).ok()));
  }));
  CHECK_OK(rollback.set_input(0, Pad{1}));
  CHECK_OK(scheduler.frame(20ms));
  CHECK_OK(rollback.confirm_input(1, 0, Pad{0}));
  const Pad late{10};
  CHECK_OK(rollback.confirm_input(1, 1, aura::Bytes{&late, sizeof late}));
  CHECK_OK(scheduler.frame(0ms));
  CHECK(log == Lines{"fired 1", "fired 2", "confirmed 1", "cancelled 2"});
  CHECK((sum == 12 && reruns == 1 && rollback.stats()->confirmed_ticks == 2 && rollback.stats()->last_depth == 1));
  CHECK(rollback.set_input(0, 1.0).code() == Code::invalid_argument);
  CHECK(rollback.input<Pad>(0).code() == Code::lifecycle);
  CHECK_OK(scheduler.destroy());
  CHECK((freed == 1 && rollback.stats().code() == Code::disposed));
}

TEST_CASE_FIXTURE(Match, "a host with its own protocol carries inputs and commands to the other side") {
  Match other;
  start();
  other.start(aura::RollbackConfig().local_players(0b10).predict<Pad>([](const aura::Prediction& asked, Pad& pad) {
    pad.stick = static_cast<std::int16_t>(asked.age == 1 && asked.player == 0 ? 50 : 0);
  }));
  CHECK_OK(rollback.set_input(0, Pad{3}));
  CHECK_OK(rollback.push_command(0, bonus, 100));
  CHECK_OK(scheduler.frame(10ms));
  CHECK_OK(other.scheduler.frame(10ms));
  CHECK(other.sum == 50);
  CHECK_OK(rollback.local_commands(0, 0, [&](const aura::Command& command) {
    return other.rollback.confirm_command(0, command.tick, command.kind, command.payload);
  }));
  CHECK_OK(other.rollback.confirm_input(0, 0, *rollback.local_input<Pad>(0, 0)));
  Pad sent{};
  CHECK((rollback.local_input(0, 0, &sent, sizeof sent).ok() && sent.stick == 3));
  CHECK_OK(other.rollback.drop_player(0, 1));
  CHECK_OK(other.scheduler.frame(20ms));
  CHECK((sum == 103 && other.sum == 103 && other.rollback.stats()->confirmed_ticks == 3));
  CHECK(other.log == Lines{"from 0"});
}

TEST_CASE_FIXTURE(Match, "a part that grows is saved by callbacks, and the sync test names one that loads wrongly") {
  std::string trail;
  bool loads = true;
  start(aura::RollbackConfig().local_players(0b11).check_distance(2).hash_systems().on_desync(
      [this](const aura::Desync& desync) { log.emplace_back(desync.state); }));
  const auto save = [&](aura::StateWriter& out) {
    out.write('#');
    out.write(aura::Bytes{trail.data(), trail.size()});
  };
  const auto load = [&](aura::Bytes bytes) {
    if (loads) trail.assign(static_cast<const char*>(bytes.data) + 1, bytes.size - 1);
  };
  const auto hash = [&] { return trail.size(); };
  CHECK_OK(rollback.add_state(aura::RollbackStateConfig("trail").callbacks(save, load).hash(hash)));
  CHECK(rollback.add_state(aura::RollbackStateConfig("nothing")).code() == Code::invalid_argument);
  CHECK_OK(scheduler.add_system(Phase::fixed, [&] { trail.append(50, 'x'); }));
  for (int frame = 0; frame < 6; frame++) CHECK_OK(scheduler.frame(10ms));
  CHECK((trail.size() == 300 && reruns > 0 && log.empty() && failures.empty()));
  loads = false;
  CHECK_OK(scheduler.frame(10ms));
  CHECK(log == Lines{"trail"});
  CHECK_OK(rollback.destroy());
}

TEST_CASE_FIXTURE(Match, "a joiner imports the state, and supplies each timer's callback") {
  Match joiner;
  for (Match* side : {static_cast<Match*>(this), &joiner}) side->start(aura::RollbackConfig().local_players(0b11));
  const auto fuse = aura::TimerConfig().clock(aura::TimerClock::ticks).delay_ticks(3).name("fuse");
  const aura::Id timer = scheduler.add_timer(fuse, [] {}).value();
  CHECK_OK(rollback.set_input(1, Pad{4}));
  CHECK_OK(scheduler.frame(20ms));
  const std::vector<std::byte> state = rollback.export_state().value();
  const aura::Bytes bytes{state.data(), state.size()};

  using Callback = std::function<void()>;
  const auto refuse = [](std::string_view, aura::Id) { return aura::Result<Callback>(aura::Error("unknown")); };
  CHECK(contains(joiner.rollback.import_state(bytes).message(), "fuse"));
  CHECK(contains(joiner.rollback.import_state(bytes, refuse).message(), "unknown"));
  CHECK(!joiner.rollback.import_state(bytes, [](std::string_view, aura::Id) { return Callback(); }).ok());
  CHECK(joiner.sum == 0);
  const auto supply = [&](std::string_view name, aura::Id id) {
    CHECK((name == "fuse" && id == timer));
    return [this, token = Token(&freed)](const aura::Frame& frame) { log.push_back(std::to_string(frame.tick())); };
  };
  CHECK_OK(joiner.rollback.import_state(bytes, supply));
  CHECK_OK(joiner.scheduler.frame(10ms));
  CHECK((joiner.sum == 8 && freed == 1 && log == Lines{"2"}));
}

TEST_CASE_FIXTURE(Match, "the profiler and a replay tell of the rollback") {
  std::string tape;
  std::uint64_t depth = 0;
  start();
  CHECK_OK(scheduler.start_recording(aura::RecordingConfig::to_writer(
      [&](aura::Bytes bytes) { tape.append(static_cast<const char*>(bytes.data), bytes.size); })));
  CHECK_OK(scheduler.start_profiler(
      aura::ProfilerConfig().hitch(5ms).on_hitch([&](const aura::Hitch& hitch) { depth = hitch.rollback_depth; })));
  CHECK_OK(scheduler.add_system(Phase::fixed, [this](const aura::Frame& frame) { now += frame.resimulating() * 9ms; }));
  CHECK_OK(scheduler.frame(30ms));
  CHECK_OK(rollback.confirm_input(1, 0, Pad{1}));
  CHECK_OK(scheduler.frame(0ms));
  std::uint64_t loads = 0, saves = 0, again = 0;
  CHECK_OK(scheduler.profile_entries([&](const aura::ProfileEntry& entry) {
    if (entry.kind == aura::WorkKind::load) loads = entry.calls;
    if (entry.kind == aura::WorkKind::save) saves = entry.calls;
    if (entry.kind == aura::WorkKind::rerun) again = entry.calls;
  }));
  CHECK((depth == 3 && loads == 1 && saves == 7 && again == 3));
  CHECK_OK(scheduler.stop_recording());
  const aura::ReplayInfo info = *aura::Replay::from_bytes({tape.data(), tape.size()})->info();
  CHECK((info.version == 2 && info.ticks == 1 && info.players == 2 && info.input_size == sizeof(Pad)));
}

TEST_CASE_FIXTURE(Match, "a Scoped keeps a system that a rollback refuses to remove") {
  rollback = aura::Rollback::create(scheduler).value();
  int runs = 0;
  aura::Scoped physics = scheduler.add_system(Phase::fixed, [&] { runs++; })->scoped();
  CHECK_OK(scheduler.frame(10ms));
  CHECK(physics.reset().code() == Code::lifecycle);
  CHECK_OK(rollback.destroy());
  CHECK_OK(physics.reset());
  CHECK_OK(scheduler.frame(10ms));
  CHECK(runs == 1);
}
