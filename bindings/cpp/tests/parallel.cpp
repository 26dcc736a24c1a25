#include <atomic>

#include "support.hpp"

namespace {

aura::SystemConfig parallel_system(std::string_view name) {
  return aura::SystemConfig(Phase::update, name).parallel();
}

/// Waits until `count` systems have called it, which they can only do on threads of their own.
bool meet(std::atomic<int>& arrived, int count) {
  const auto deadline = std::chrono::steady_clock::now() + 20s;
  ++arrived;
  while (arrived < count && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
  return arrived >= count;
}

}  // namespace

TEST_CASE_FIXTURE(Rig, "what parallel systems throw is caught on their workers, and reported in plan order") {
  std::atomic<int> arrived{0};
  std::atomic<std::uint32_t> workers{0};
  const auto meet_and_fail = [&](const aura::Frame& frame) {
    workers |= 1u << frame.worker();
    const char* message = meet(arrived, 2) ? "met" : "alone";
#if AURA_CPP_EXCEPTIONS
    throw std::runtime_error(message);
#else
    return aura::Error(Code::callback, message);
#endif
  };
  for (const char* name : {"a", "b"}) {
    CHECK_OK(scheduler.add_system(parallel_system(name), meet_and_fail));
  }
  CHECK_OK(scheduler.set_workers(aura::WorkersConfig(2)));
  CHECK_OK(scheduler.frame(10ms));
  CHECK(failures == Lines{"a: met", "b: met"});
  CHECK(workers == 3);
}

TEST_CASE_FIXTURE(Rig, "spawn is freed with its workers, and a worker can run after that") {
  std::vector<aura::Worker> postponed;
  for (const char* name : {"a", "b"}) {
    CHECK_OK(scheduler.add_system(parallel_system(name), [this, name] { log.push_back(name); }));
  }
  CHECK_OK(scheduler.set_workers(aura::WorkersConfig(2).spawn(
      [&postponed, token = Token(&freed)](aura::Worker worker) { postponed.push_back(worker); })));
  CHECK_OK(scheduler.frame(10ms));
  CHECK(scheduler.set_workers(aura::WorkersConfig(5000)).code() == Code::limit);
  CHECK(freed == 0);
  CHECK_OK(scheduler.clear_workers());
  CHECK(freed == 1);
  REQUIRE(postponed.size() == 1);
  postponed[0]();
  CHECK(log == Lines{"a", "b"});
}

TEST_CASE_FIXTURE(Rig, "the plan shows what a system declares, and the profile shows the critical path") {
  CHECK_OK(scheduler.add_system(parallel_system("move").writes("positions"), [this] { now += 2ms; }));
  CHECK_OK(scheduler.add_system(parallel_system("think"), [this] { now += 4ms; }));
  CHECK_OK(scheduler.add_system(parallel_system("draw").reads("positions"), [this] { now += 3ms; }));
  CHECK_OK(scheduler.plan([&](const aura::SystemInfo& system) {
    CHECK(system.parallel);
    for (std::string_view name : system.writes) log.push_back("w " + std::string(name));
    for (std::string_view name : system.reads) log.push_back("r " + std::string(name));
  }));
  CHECK_OK(scheduler.set_shuffle(7));
  CHECK_OK(scheduler.start_profiler());
  CHECK_OK(scheduler.frame(10ms));
  CHECK_OK(scheduler.profile_batches([&](const aura::BatchProfile& batch) {
    CHECK((batch.systems == 3 && batch.work == 9ms && batch.critical_path_time == 5ms && batch.busy == 1));
    log.insert(log.end(), batch.critical_path.begin(), batch.critical_path.end());
  }));
  CHECK(log == Lines{"w positions", "r positions", "move", "draw"});
}
