#include "support.hpp"

TEST_CASE_FIXTURE(Rig, "settings take any duration, and come back in the right unit") {
  const auto holds = [](aura::SchedulerView view) {
    const auto settings = view.settings().value();
    CHECK(
        (settings.fixed_dt == 20ms && settings.max_frame == 500ms && settings.snap == 500us && settings.budget == 2ms));
    CHECK((settings.max_substeps == 7 && settings.time_scale == 2 && settings.refresh_hint_hz == 144));
    CHECK(settings.smoothing == aura::Smoothing::wall);
  };
  holds(aura::Scheduler::create(aura::SchedulerConfig()
                                    .fixed_dt(20ms)
                                    .max_frame(500ms)
                                    .snap(500us)
                                    .budget(2000us)
                                    .max_substeps(7)
                                    .time_scale(2)
                                    .refresh_hint_hz(144)
                                    .smoothing(aura::Smoothing::wall))
            .value());
  CHECK_OK(scheduler.set_fixed_dt(20ms));
  CHECK_OK(scheduler.set_max_frame(500ms));
  CHECK_OK(scheduler.set_snap(500us));
  CHECK_OK(scheduler.budget().set_time(2000us));
  CHECK_OK(scheduler.set_max_substeps(7));
  CHECK_OK(scheduler.set_time_scale(2));
  CHECK_OK(scheduler.set_refresh_hint_hz(144));
  CHECK_OK(scheduler.set_smoothing(aura::Smoothing::wall));
  holds(scheduler);
  CHECK_OK(scheduler.pause());
  CHECK(scheduler.settings()->paused);
  CHECK_OK(scheduler.resume());
  CHECK(!scheduler.settings()->paused);
}

TEST_CASE_FIXTURE(Rig, "a system sees the frame") {
  CHECK_OK(scheduler.add_system(Phase::fixed, [&](const auto& frame) {
    CHECK((frame.dt() == 10ms && frame.fixed_dt() == 10ms && frame.real_dt() == 25ms && frame.phase() == Phase::fixed));
    CHECK((frame.number() == 1 && frame.tick() == frame.substep() && frame.fixed_steps() == 2 &&
           frame.time_scale() == 1));
    CHECK((!frame.paused() && !frame.scripted() && frame.simulated() && frame.scheduler().raw() == scheduler.raw()));
    now += 1ms;
  }));
  CHECK_OK(scheduler.frame(25ms));
  const auto stats = scheduler.stats().value();
  CHECK((stats.frame == 1 && stats.tick == 2 && stats.substeps_last_frame == 2));
  CHECK(stats.alpha == doctest::Approx(0.5));
  CHECK((stats.time_in(Phase::fixed) == 2ms && stats.time_in(Phase::none) == 0ms));
  CHECK_OK(scheduler.reset_clock());
  CHECK(scheduler.stats()->pending == 0s);
}

TEST_CASE_FIXTURE(Rig, "the plan shows order, dependencies and intervals") {
  const aura::Id late =
      scheduler.add_system(aura::SystemConfig(Phase::update, "late").order(-5).after("early").every(3).stagger(), [] {})
          .value();
  CHECK(scheduler.validate().code() == Code::missing_dependency);
  CHECK_OK(scheduler.add_system({Phase::update, "early"}, [] {}));
  CHECK_OK(scheduler.set_system_enabled(late, false));
  CHECK(!scheduler.is_system_enabled(late).value());
  CHECK_OK(scheduler.plan([&](const aura::SystemInfo& system) {
    log.emplace_back(system.name);
    if (system.id == late)
      CHECK((system.order == -5 && system.every == 3 && !system.enabled && system.after.at(0) == "early"));
  }));
  CHECK(log == Lines{"early", "late"});
}

TEST_CASE_FIXTURE(Rig, "a host splits the frame and ticks it") {
  for (const Phase phase : {Phase::input, Phase::fixed, Phase::scene, Phase::render}) {
    CHECK_OK(scheduler.add_system(phase, [&](const aura::Frame& frame) {
      log.push_back(aura::name_of(frame.phase()));
      if (frame.phase() == Phase::scene) CHECK((frame.alpha() == 0.25 && frame.tick() == 41));
    }));
  }
  CHECK_OK(scheduler.set_tick(40));
  CHECK_OK(scheduler.begin_frame(30ms, aura::FrameFlags::host_ticks | aura::FrameFlags::no_render));
  CHECK_OK(scheduler.run_through(Phase::input));
  CHECK_OK(scheduler.tick());
  CHECK_OK(scheduler.set_alpha(0.25));
  CHECK_OK(scheduler.end_frame());
  CHECK(log == Lines{"INPUT", "FIXED", "SCENE"});
  CHECK_OK(scheduler.dispose());
  CHECK(scheduler.frame(1ms).code() == Code::disposed);
}

TEST_CASE_FIXTURE(Rig, "timers fire once, repeat, coalesce and are cancelled") {
  int once = 0, repeats = 0, coalesced = 0;
  CHECK_OK(scheduler.add_timer(aura::TimerConfig().delay(50ms), [&once, token = Token(&freed)] { once++; }));
  const auto timer = scheduler.add_timer(aura::TimerConfig().interval(20ms), [&] { repeats++; });
  CHECK_OK(scheduler.add_timer(aura::TimerConfig().interval(1ms).clock(aura::TimerClock::real).coalesce(),
                               [&] { coalesced++; }));
  CHECK_OK(scheduler.advance(100ms));
  CHECK_OK(scheduler.cancel_timer(*timer));
  CHECK_OK(scheduler.advance(100ms, 100ms));
  CHECK((once == 1 && freed == 1 && repeats == 5 && coalesced == 11));
}

TEST_CASE_FIXTURE(Rig, "a timer's setters work in any order") {
  int first = 0, second = 0;
  CHECK_OK(scheduler.add_timer(aura::TimerConfig().delay(70ms).interval(20ms), [&] { first++; }));
  CHECK_OK(scheduler.add_timer(aura::TimerConfig().interval(20ms).delay(70ms), [&] { second++; }));
  CHECK_OK(scheduler.advance(100ms));
  CHECK((first == 2 && second == 2));
}

TEST_CASE_FIXTURE(Rig, "the loops call the frame hook") {
  std::vector<aura::Seconds> times;
  CHECK_OK(scheduler.set_frame_hook([&times, token = Token(&freed)](aura::Seconds time) {
    times.push_back(time);
    return aura::FrameFlags::no_simulate;
  }));
  CHECK_OK(scheduler.pump(1s));
  CHECK_OK(scheduler.pump(1s + 20ms));
  CHECK_OK(scheduler.wake());
  CHECK_OK(scheduler.pump(9s));
  CHECK((times == std::vector<aura::Seconds>{0s, 20ms, 0s}));
  CHECK(scheduler.stats()->tick == 0);
  CHECK_OK(scheduler.clear_frame_hook());
  CHECK(freed == 1);
  CHECK_OK(scheduler.set_target_fps(1000));
  CHECK_OK(scheduler.add_system(Phase::cleanup, [&] { return scheduler.stop(); }));
  CHECK_OK(scheduler.run());
  CHECK(scheduler.stats()->frame == 4);
}

TEST_CASE_FIXTURE(Rig, "commands are typed") {
  struct alignas(64) Move {
    explicit Move(int to) : x(to) {}
    int x;
  };
  constexpr aura::CommandKind<Move> move{1};
  constexpr aura::CommandKind<> jump{2};
  const auto commands = aura::Commands::create().value();
  CHECK_OK(commands.set_next_tick(5));
  CHECK_OK(commands.push(move, Move(3)));
  CHECK_OK(commands.push(jump));
  CHECK_OK(commands.push(1, {"abc", 3}));
  CHECK_OK(commands.push_at(6, move, Move(4)));
  CHECK_OK(commands.push_at(6, jump));
  CHECK_OK(commands.take(5, [&](const aura::Command& command) {
    const auto read = command.as(move);
    CHECK(command.tick == 5);
    if (command.is(jump)) CHECK(contains(read.message(), "kind 2"));
    log.push_back(command.is(jump) ? "jump" : read ? std::to_string(read->x) : aura::name_of(read.code()));
  }));
  CHECK(log == Lines{"3", "jump", "AURA_ERR_INVALID_ARGUMENT"});
  CHECK(commands.pending().value() == 2);
  CHECK_OK(commands.clear());
  CHECK(commands.pending().value() == 0);
  CHECK_OK(scheduler.commands().push(jump));
}

TEST_CASE("an accumulator gives whole steps") {
  const auto accumulator = aura::Accumulator::create(10ms, 4).value();
  const aura::Steps steps = accumulator.add(25ms).value();
  CHECK(steps.count == 2);
  CHECK(steps.alpha == doctest::Approx(0.5));
  CHECK_OK(accumulator.reset());
  CHECK_OK(accumulator.set_fixed_dt(1s));
  CHECK_OK(accumulator.set_max_substeps(1));
  CHECK(accumulator.add(3s)->dropped == 2s);
}
