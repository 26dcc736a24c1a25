// A C++ program of release 0.1.0. It uses every template, in each form that the release documents; api.hpp has the rest.
#include <aura.hpp>
#include <cstdio>
#include <cstdlib>
#include <memory>

#define CHECK(condition) ((condition) ? void() : fail(__LINE__, #condition))

namespace {

using namespace std::chrono_literals;
using aura::Result;

void fail(int line, const char* what) {
  std::fprintf(stderr, "program.cpp:%d: %s is false\n", line, what);
  std::exit(1);
}

const auto now = [] { return 0ns; };
const auto on_failure = [](const aura::Failure&) {};

struct SmallQueue {
  std::uint64_t pending() const { return left; }
  std::uint64_t run(const aura::Deadline&) { return std::exchange(left, 0); }
  std::uint64_t left = 2;
};

struct FullQueue {
  std::uint64_t pending(std::uint64_t) const { return 0; }
  Result<std::uint64_t> run(const aura::Deadline&) { return std::uint64_t{0}; }
  void flush() {}
  void attach() {}
  void detach() {}
};

struct Plugin {
  void init(aura::EngineView) { ++*calls; }
  void dispose(aura::EngineView) { ++*calls; }
  int* calls;
};

void results() {
  const std::string text = "text";
  Result<std::string> copied = text;
  const Result<std::string> moved = std::string("text"), failed = aura::Error("why");
  CHECK(copied && copied.ok() && copied.value() == *copied && copied->size() == 4);
  CHECK(moved.value() == *moved && moved->size() == 4 && failed.value_or("other") == "other");
  CHECK(Result<int>(1).value() + *Result<int>(2) + Result<int>(3).value_or(0) == 6);
  const Result<> fine, refused = failed.error();
  CHECK(fine && !refused && refused.code() == aura::Code::callback && refused.message() == std::string("why"));
  fine.value();
  refused.ignore();
}

void owners() {
  aura::Tasks first = *aura::Tasks::create(), second;
  second = std::move(first);
  aura::Tasks third(second.release());
  const aura::TasksView view(third.raw());
  CHECK(third && !second && third.view().raw() == view.raw());
  int ran = 0;
  CHECK(view.post([&] { ran++; }) && view.post([]() -> Result<> { return aura::Error("why"); }) && !view.flush());
  CHECK(view.failures([&](const aura::Failure&) { ran++; }) && ran == 2 && third.destroy());
}

void commands() {
  const aura::Commands queue = *aura::Commands::create();
  const aura::CommandKind<int> move{7};
  int sum = 0;
  CHECK(queue.push(move, 1) && queue.push_at(0, move, 2));
  CHECK(queue.take(0, [&](const aura::Command& command) { sum += command.is(move) ? *command.as(move) : 0; }));
  CHECK(sum == 3);
}

void budget() {
  const aura::Budget budget = *aura::Budget::create(aura::BudgetConfig().clock(now).on_error(on_failure));
  SmallQueue lent;
  const aura::Scoped kept = budget.add_queue(aura::QueueConfig("lent"), &lent)->scoped();
  CHECK(budget.add_queue(aura::QueueConfig("given"), FullQueue()));
  CHECK(budget.add_queue(aura::QueueConfig("boxed"), std::make_unique<SmallQueue>()));
  const aura::Jobs jobs = *aura::Jobs::create(budget, aura::QueueConfig("jobs"));
  CHECK(jobs.push([] {}) && jobs.push([] { return aura::JobStep::done; }));
  CHECK(jobs.push([]() -> Result<aura::JobStep> { return aura::JobStep::done; }));
  CHECK(budget.flush_all() && lent.left == 0 && *jobs.pending() == 0);
}

void services() {
  int calls = 0;
  const aura::Events events = *aura::Events::create();
  const aura::Event<int> hit = *events.resolve<int>("hit"), same(hit.id);
  const aura::Event<> ping = *events.resolve("ping");
  CHECK(events.on(hit, [&](int amount) { calls += amount; }) && events.once(ping, [&] { calls++; }));
  CHECK(events.publish(same, 2) && events.publish(ping) && *events.listener_count(hit) == 1 && events.clear(hit));

  const aura::Logger logger = *aura::Logger::create(aura::LoggerConfig().clock(now));
  CHECK(logger.add_sink([&](const aura::LogRecord&) { calls++; }) && logger.log(aura::LogLevel::info, "text"));

  const aura::Diagnostics diagnostics = *aura::Diagnostics::create(aura::DiagnosticsConfig().clock(now));
  CHECK(diagnostics.add("count") && diagnostics.snapshot()->visit([&](const aura::Metric&) { calls++; }));

  const aura::Scope scope = *aura::Scope::create("level");
  CHECK(scope.add("named", [&] { calls++; }) && scope.add([&] { calls++; }));
  CHECK(scope.dispose() && scope.failures(on_failure) && calls == 7);
}

void scheduler_and_replay() {
  const auto config = aura::SchedulerConfig().fixed_dt(125ms).clock(now).on_error(on_failure);
  const aura::Scheduler scheduler = *aura::Scheduler::create(config);
  int ticks = 0, timers = 0, planned = 0, ended = 0;
  CHECK(scheduler.add_system(aura::SystemConfig(aura::Phase::fixed), [&](const aura::Frame&) { ticks++; }));
  CHECK(scheduler.add_system(aura::SystemConfig(aura::Phase::update), []() -> Result<> { return {}; }));
  CHECK(scheduler.add_timer(aura::TimerConfig().clock(aura::TimerClock::real).delay(1ms), [&] { timers++; }));
  CHECK(scheduler.plan([&](const aura::SystemInfo&) { planned++; }) && planned == 2);
  CHECK(scheduler.set_frame_hook([](aura::Seconds) {}));
  CHECK(scheduler.set_frame_hook([](aura::Seconds) { return aura::FrameFlags::no_render; }));
  CHECK(scheduler.set_work_hooks([](const aura::Work&) {}, [](const aura::Work&) {}));
  CHECK(scheduler.start_profiler(aura::ProfilerConfig().on_hitch([](const aura::Hitch&) {})));

  std::string tape;
  const auto hash = [] { return std::uint64_t{1}; };
  const auto write = [&](aura::Bytes bytes) { tape.append(static_cast<const char*>(bytes.data), bytes.size); };
  CHECK(scheduler.start_recording(aura::RecordingConfig::to_writer(write).hash(hash)));
  CHECK(scheduler.frame(250ms) && scheduler.stop_recording() && ticks == 2 && timers == 1);
  CHECK(scheduler.profile_entries([](const aura::ProfileEntry&) {}));

  const aura::Replay replay = *aura::Replay::from_bytes({tape.data(), tape.size()});
  aura::PlaybackConfig playback;
  playback.hash(hash).on_divergence([](const aura::Divergence&) {});
  playback.on_end([&](const aura::PlaybackStatus&) { ended++; });
  CHECK(scheduler.start_playback(replay, playback) && scheduler.run_playback(10) && ticks == 4 && ended == 1);
  CHECK(scheduler.playback_divergence([](const aura::Divergence&) { CHECK(false); }));
}

void engine() {
  int calls = 0, frames = 0;
  Plugin lent{&calls};
  aura::Engine engine = *aura::Engine::create();
  CHECK(engine.add_plugin("lent", &lent) && engine.add_plugin("given", Plugin{&calls}));
  CHECK(engine.add_plugin("function", [&] { calls++; }));
  CHECK(engine.add_plugin("pair", [&](aura::EngineView) { calls++; }, [&] { calls++; }));
  CHECK(engine.on_state_changed([](const aura::StateChange&) {}) && engine.on_error(on_failure));
  CHECK(engine.on_frame([&](const aura::Frame&) { frames++; }));
  CHECK(engine.events().on(aura::frame_event, [&](const aura::Frame&) { frames++; }));
  CHECK(engine.step(10ms) && engine.failures(on_failure) && engine.destroy() && calls == 7 && frames == 2);
}

void saves() {
  int steps = 0, problems = 0, listed = 0;
  const aura::SaveMigrations migrations = *aura::SaveMigrations::create();
  CHECK(migrations.add(1, 2, [](std::string_view json) { return std::string(json); }));
  CHECK(migrations.add(2, 3, "why", [](std::string_view) -> Result<std::string> { return std::string("{}"); }));
  CHECK(migrations.list([&](const aura::SaveMigration&) { steps++; }) && steps == 2);
  const aura::SaveSchema schema = *aura::SaveSchema::create("game", 3);
  CHECK(!schema.validate("[]", [&](const aura::SaveProblem&) { problems++; }) && problems == 1);
  const aura::SaveSlot slot = *aura::SaveSlot::read("tests/fixtures/container-1-json.sav");
  CHECK(slot.set_timestamp(std::chrono::system_clock::time_point()) && !slot.info()->from_backup);
  CHECK(aura::list_saves("tests/fixtures", [&](const aura::SaveEntry&) { listed++; }) && listed >= 2);
}

}  // namespace

int main() {
  for (const auto part : {results, owners, commands, budget, services, scheduler_and_replay, engine, saves}) part();
  CHECK(aura::live_handles() == 0);
}
