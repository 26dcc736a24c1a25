// The threads that run parallel systems. The calls are methods of SchedulerView, and aura.h explains them.
#pragma once

#include <vector>

#include "detail/slots.hpp"

namespace aura {

/// One worker's turn at a scheduler's parallel systems. You can copy it, but must call it exactly once. That may be on
/// any thread and at any time, even after the scheduler is gone.
class Worker {
 public:
  Worker(aura_worker_fn run, void* token) noexcept : run_(run), token_(token) {}

  void operator()() const noexcept { run_(token_); }

 private:
  aura_worker_fn run_;
  void* token_;
};

class WorkersConfig {
 public:
  /// `count` includes the driving thread. Aura starts the other threads, unless you call `spawn`.
  explicit WorkersConfig(std::uint32_t count) { desc_.count = count; }

  /// Uses your job system's threads. `submit(Worker)` arranges for the worker to be called, and any worker may call
  /// it. If it throws, the failure is printed to stderr and the scheduler goes on with one worker fewer.
  template <class F>
  WorkersConfig& spawn(F submit) {
    const aura_spawn_fn call_submit = [](void* user, aura_worker_fn run, void* token) noexcept {
      const auto body = [&] { static_cast<void>(detail::Slots::get<0, F>(user)(Worker(run, token))); };
      detail::complain("spawn", detail::guard(body));
    };
    desc_.spawn = slots_.set<0>(std::move(submit), call_submit);
    return *this;
  }

 private:
  friend class SchedulerView;

  aura_workers_desc_t desc_ = detail::defaults(aura_workers_desc_init);
  detail::Slots slots_;
};

/// A batch of parallel systems. The times are means over its runs. The names are valid until the visitor returns.
struct BatchProfile {
  explicit BatchProfile(const aura_batch_profile_t& raw)
      : first(raw.first),
        runs(raw.runs),
        phase(static_cast<Phase>(raw.phase)),
        systems(raw.systems),
        workers(raw.workers),
        time(raw.ms),
        work(raw.work_ms),
        critical_path_time(raw.critical_path_ms),
        busy(raw.busy),
        name(raw.name),
        critical_path(raw.critical_path, raw.critical_path + raw.critical_path_count) {}

  Id first;
  std::uint64_t runs;
  Phase phase;
  std::uint32_t systems, workers;
  Milliseconds time, work, critical_path_time;
  double busy;
  std::string_view name;
  std::vector<std::string_view> critical_path;
};

}  // namespace aura
