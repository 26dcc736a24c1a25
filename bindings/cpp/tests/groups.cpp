#include "support.hpp"

TEST_CASE_FIXTURE(Rig, "a scoped group takes its systems, timers, children and condition with it") {
  {
    const auto runs = [](const aura::Frame& frame) { return frame.tick() != 1; };
    const aura::Scoped level = scheduler
                                   .add_group(aura::GroupConfig("level").condition(
                                       [runs, token = Token(&freed)](const aura::Frame& frame) { return runs(frame); }))
                                   ->scoped();
    const aura::Id room = scheduler.add_group(aura::GroupConfig("room").parent(level.id()).time_scale(0.5)).value();
    CHECK_OK(scheduler.add_system(aura::SystemConfig(Phase::fixed).group(room),
                                  [this, token = Token(&freed)](const aura::Frame& frame) {
                                    log.push_back(std::to_string(frame.tick()) + (frame.dt() == 5ms ? " slow" : ""));
                                  }));
    CHECK_OK(scheduler.add_timer(aura::TimerConfig().delay(1h).group(room), [token = Token(&freed)] {}));
    CHECK_OK(scheduler.frame(30ms));
    CHECK_OK(scheduler.set_group_time_scale(room, 1));
    CHECK_OK(scheduler.frame(10ms));
    CHECK_OK(scheduler.set_group_enabled(level.id(), false));
    CHECK((!scheduler.is_group_enabled(level.id()).value() && scheduler.group_time_scale(room).value() == 1));
    CHECK_OK(scheduler.frame(10ms));
    CHECK_OK(scheduler.groups([&](const aura::GroupInfo& group) {
      log.emplace_back(group.name);
      CHECK((group.enabled == (group.id == room) && !group.active && !group.real_time && group.time_scale == 1));
      CHECK(group.parent == (group.id == room ? level.id() : 0));
    }));
    CHECK(log == Lines{"0 slow", "2 slow", "3", "level", "room"});
    CHECK(freed == 0);
  }
  CHECK(freed == 3);
}

TEST_CASE_FIXTURE(Rig, "a real-time group runs in a pause, unless its condition fails") {
  bool broken = false;
  const auto is_open = [&] { return broken ? aura::Result<bool>(aura::Error(Code::callback, "no font")) : true; };
  const aura::Id menu = scheduler.add_group(aura::GroupConfig("menu").real_time().condition(is_open)).value();
  CHECK_OK(scheduler.add_system(aura::SystemConfig(Phase::update).group(menu), [&] { log.push_back("menu"); }));
  CHECK(scheduler.add_system(aura::SystemConfig(Phase::fixed).group(menu), [] {}).code() == Code::invalid_argument);
  CHECK(scheduler.add_group(aura::GroupConfig(std::string_view("a\0b", 3))).code() == Code::invalid_argument);
  CHECK_OK(scheduler.pause());
  CHECK_OK(scheduler.frame(10ms));
  broken = true;
  CHECK_OK(scheduler.frame(10ms));
  CHECK(log == Lines{"menu"});
  CHECK(failures == Lines{"group:menu: no font"});
  CHECK_OK(scheduler.remove_group(menu));
  CHECK(scheduler.remove_group(menu).code() == Code::not_found);
}

TEST_CASE_FIXTURE(Rig, "the plan and the profile show groups, before and offset") {
  const aura::Id ai = scheduler.add_group(aura::GroupConfig("ai")).value();
  CHECK_OK(scheduler.add_system(aura::SystemConfig(Phase::fixed, "think").group(ai).every(2).offset(1),
                                [&] { now += 3ms; }));
  CHECK_OK(scheduler.add_system(
      aura::SystemConfig(Phase::fixed, "sense").before("ai").after("mod").optional_dependencies(), [] {}));
  CHECK_OK(scheduler.plan([&](const aura::SystemInfo& system) {
    log.emplace_back(system.name);
    log.insert(log.end(), system.before.begin(), system.before.end());
    CHECK((system.group == ai) == (system.offset == 1));
  }));
  CHECK_OK(scheduler.start_profiler());
  CHECK_OK(scheduler.frame(30ms));
  CHECK_OK(scheduler.profile_groups([&](const aura::GroupProfile& group) {
    log.emplace_back(group.name);
    CHECK((group.id == ai && group.parent == 0 && group.calls == 2 && group.total == 6ms && group.per_frame == 6ms));
  }));
  CHECK_OK(scheduler.profile_entries(
      [&](const aura::ProfileEntry& entry) { CHECK((entry.group == ai) == (entry.name == "think")); }));
  CHECK(log == Lines{"sense", "ai", "think", "ai"});
}

TEST_CASE_FIXTURE(Rig, "timers count ticks, and can be listed and rescheduled") {
  const aura::Id wave = scheduler.add_timer(aura::TimerConfig().interval_ticks(5).name("wave"), [] {}).value();
  const aura::Id mixed = scheduler.add_timer(aura::TimerConfig().interval(1s).delay_ticks(7), [] {}).value();
  CHECK_OK(scheduler.add_timer(aura::TimerConfig().clock(aura::TimerClock::wall).delay(5s).name("away"), [] {}));
  CHECK_OK(scheduler.frame(20ms));
  const aura::TimerInfo info = scheduler.timer_info(wave).value();
  CHECK((info.id == wave && info.remaining_ticks == 3 && info.interval_ticks == 5 && !info.coalesce));
  CHECK((scheduler.timer_info(mixed)->remaining_ticks == 5 && scheduler.timer_info(mixed)->interval == 1s));
  CHECK_OK(scheduler.reschedule_timer(wave, 1s));
  CHECK_OK(scheduler.reschedule_timer_ticks(mixed, 2));
  CHECK_OK(scheduler.timers([&](const aura::NamedTimer& timer) {
    log.push_back(std::string(timer.name) + " " + std::to_string(timer.remaining_ticks));
  }));
  CHECK(log == Lines{"wave 100", " 2", "away 0"});
  CHECK(scheduler.timers([] { return aura::Error(Code::callback, "enough"); }).code() == Code::callback);
}

TEST_CASE_FIXTURE(Rig, "ticks can be limited and stepped") {
  for (const char* name : {"a", "b"})
    CHECK_OK(scheduler.add_system({Phase::fixed, name}, [this, name] { log.push_back(name); }));
  CHECK_OK(scheduler.set_tick_limit(1));
  CHECK_OK(scheduler.frame(30ms));
  CHECK(scheduler.settings()->tick_limit == 1);
  CHECK_OK(scheduler.set_tick_limit(aura::no_tick_limit));
  CHECK(scheduler.step_system().code() == Code::lifecycle);
  CHECK_OK(scheduler.pause());
  CHECK_OK(scheduler.step_ticks(1));
  CHECK_OK(scheduler.step_system());
  CHECK_OK(scheduler.frame(10ms));
  CHECK_OK(
      scheduler.next_system([&](const aura::SystemInfo& next) { log.push_back("next " + std::string(next.name)); }));
  CHECK(log == Lines{"a", "b", "a", "b", "a", "next b"});
  CHECK_OK(scheduler.frame(125ms, aura::FrameFlags::no_simulate));
  CHECK(scheduler.stats()->unsimulated == 125ms);
}

TEST_CASE_FIXTURE(Rig, "keyed commands come in the order of their keys") {
  constexpr aura::CommandKind<int> hit{1};
  const aura::CommandsView commands = scheduler.commands();
  CHECK_OK(commands.push_keyed(9, hit, 25));
  CHECK_OK(commands.push_keyed(2, aura::CommandKind<>{2}));
  CHECK_OK(scheduler.tick());
  CHECK_OK(commands.take(
      0, [&](const aura::Command& command) { log.push_back(std::to_string(command.as(hit).value_or(0))); }));
  CHECK(log == Lines{"0", "25"});
}
