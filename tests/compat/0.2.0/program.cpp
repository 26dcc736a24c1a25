// A C++ program of release 0.2.0. It uses every template that is new in that release; api.hpp has the rest.
#include <aura.hpp>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory_resource>

#define CHECK(condition) ((condition) ? void() : fail(__LINE__, #condition))

namespace {

using namespace std::chrono_literals;
using aura::Phase;
using aura::Result;

void fail(int line, const char* what) {
  std::fprintf(stderr, "program.cpp:%d: %s is false\n", line, what);
  std::exit(1);
}

aura::Scheduler make_scheduler() { return *aura::Scheduler::create(aura::SchedulerConfig().fixed_dt(125ms)); }

void groups_and_workers() {
  const aura::Scheduler scheduler = make_scheduler();
  int first = 0, second = 0, seen = 0;
  const aura::Id level = *scheduler.add_group(aura::GroupConfig("level").condition([] { return true; }));
  CHECK(scheduler.add_group(aura::GroupConfig("menu").condition([](const aura::Frame&) { return Result<bool>(false); })));
  CHECK(scheduler.set_workers(aura::WorkersConfig(2).spawn([](aura::Worker worker) { worker(); })));
  CHECK(scheduler.add_system(aura::SystemConfig(Phase::fixed, "first").group(level).parallel(), [&] { first++; }));
  CHECK(scheduler.add_system(aura::SystemConfig(Phase::fixed, "second").group(level).parallel(), [&] { second++; }));
  CHECK(scheduler.add_timer(aura::TimerConfig().delay(1h), [] {}));
  CHECK(scheduler.start_profiler() && scheduler.frame(125ms) && first == 1 && second == 1);
  CHECK(scheduler.groups([&](const aura::GroupInfo&) { seen++; }) && seen == 2);
  CHECK(scheduler.timers([&](const aura::NamedTimer&) { seen++; }) && seen == 3);
  CHECK(scheduler.profile_batches([&](const aura::BatchProfile& batch) { seen += batch.systems; }) && seen == 5);
  CHECK(scheduler.profile_groups([&](const aura::GroupProfile& group) { seen += group.id == level; }) && seen == 6);
  CHECK(scheduler.pause() && scheduler.next_system([&](const aura::SystemInfo& system) { seen += system.name == "first"; }));
  CHECK(seen == 7);
}

void queues_and_commands() {
  const aura::Budget budget = *aura::Budget::create();
  const aura::Jobs jobs = *aura::Jobs::create(budget, aura::QueueConfig("jobs"));
  int queues = 0, digits = 0;
  CHECK(budget.queues([&](const aura::QueueInfo&) { queues++; }) && queues == 1);

  const aura::Commands commands = *aura::Commands::create();
  const aura::CommandKind<int> digit{1};
  CHECK(commands.push_keyed(9, digit, 2) && commands.push_keyed(8, digit, 1));
  CHECK(commands.take(0, [&](const aura::Command& command) { digits = digits * 10 + *command.as(digit); }));
  CHECK(digits == 12);
}

void rollback() {
  const aura::EffectKind<int> sound{1};
  const aura::CommandKind<int> chat{2};
  int sum = 0, ticks = 0, sounds = 0, guesses = 0, reports = 0, said = 0;
  const aura::Scheduler scheduler = make_scheduler();
  aura::RollbackConfig config;
  config.players(2).local_players(1).input<int>();
  config.on_effect([&](const aura::Effect& effect) {
    if (effect.is(sound) && effect.stage == aura::EffectStage::fired) sounds += *effect.as(sound);
  });
  config.on_desync([&](const aura::Desync&) { reports++; }).on_peer([&](const aura::PeerEvent&) { reports++; });
  config.predict<int>([&](const aura::Prediction&, int& guess) { guess = 0, guesses++; });
  const aura::Rollback rollback = *aura::Rollback::create(scheduler, config);
  CHECK(rollback.add_state("sum", sum));
  CHECK(rollback.add_state(aura::RollbackStateConfig("ticks")
                               .callbacks([&](aura::StateWriter& writer) { writer.write(ticks); },
                                          [&](aura::Bytes saved) { std::memcpy(&ticks, saved.data, saved.size); })
                               .hash([&] { return static_cast<std::uint64_t>(ticks); })));
  CHECK(scheduler.add_system(aura::SystemConfig(Phase::fixed), [&] {
    sum += *rollback.input<int>(0) + *rollback.input<int>(1);
    ticks++;
    return rollback.effect(sound, 0, 1);
  }));
  CHECK(rollback.set_input(0, 1) && rollback.push_command(0, chat, 5) && scheduler.frame(125ms));
  CHECK(rollback.confirm_input(1, 0, 10) && rollback.confirm_input(1, 1, 10) && scheduler.frame(125ms));
  CHECK(sum == 22 && ticks == 2 && sounds == 2 && guesses > 0 && reports == 0);
  CHECK(*rollback.local_input<int>(0, 0) == 1);
  CHECK(rollback.local_commands(0, 0, [&](const aura::Command& command) { said = *command.as(chat); }) && said == 5);

  const std::vector<std::byte> state = *rollback.export_state();
  sum = 0;
  const auto timer = [](std::string_view, aura::Id) { return std::function<void()>([] {}); };
  CHECK(rollback.import_state({state.data(), state.size()}, timer) && scheduler.frame(0ms) && sum == 22);
}

void peers() {
  const aura::Scheduler scheduler = make_scheduler();
  const auto config = aura::RollbackConfig().players(2).local_players(1).input<int>();
  const aura::Rollback rollback = *aura::Rollback::create(scheduler, config);
  const aura::Id peer = *rollback.add_peer(2);
  std::size_t sent = 0;
  CHECK(scheduler.frame(125ms) && rollback.send_packets(peer, [&](aura::Bytes packet) { sent += packet.size; }));
  CHECK(sent > 0);
}

void saves() {
  const aura::SaveMigrations migrations = *aura::SaveMigrations::create();
  const auto grow = [](aura::Bytes old) { return std::vector<std::byte>(old.size + 1); };
  CHECK(migrations.add_binary(1, 2, grow) && migrations.add_binary(2, 3, "one more byte", grow));
  int steps = 0;
  CHECK(migrations.list([&](const aura::SaveMigration&) { steps++; }) && steps == 2);
}

}  // namespace

int main() {
  CHECK(aura::set_allocator(std::pmr::new_delete_resource()));
  groups_and_workers();
  queues_and_commands();
  rollback();
  peers();
  saves();
}
