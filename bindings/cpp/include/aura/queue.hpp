// Deferred queues: how one is described, and the vtable for any class with the right members.
#pragma once

#include "detail/callback.hpp"

namespace aura {

/// Valid during one call of a queue's `run`.
class Deadline {
 public:
  explicit Deadline(const aura_deadline_t* token) noexcept : token_(token) {}

  /// Whether the queue should stop. Ask after each unit of work.
  bool passed() const noexcept { return aura_deadline_passed(token_); }

 private:
  const aura_deadline_t* token_;
};

/// Any number is a priority: `Priority{150}`.
enum class Priority : std::int32_t {
  low = AURA_PRIORITY_LOW,
  normal = AURA_PRIORITY_NORMAL,
  high = AURA_PRIORITY_HIGH,
};

/// How a queue, or a job queue, shares its budget.
class QueueConfig {
 public:
  QueueConfig() = default;
  explicit QueueConfig(std::string_view name) : name_(name) {}

  QueueConfig& phase(Phase which) {
    desc_.phase = detail::lower(which);
    return *this;
  }
  QueueConfig& priority(Priority value) {
    desc_.priority = static_cast<std::int32_t>(value);
    return *this;
  }
  QueueConfig& reserve(Milliseconds time) {
    desc_.reserve_ms = time.count();
    return *this;
  }
  QueueConfig& min_every_frames(std::uint32_t frames) {
    desc_.min_every_frames = frames;
    return *this;
  }
  QueueConfig& drain_whole(bool on = true) {
    detail::set_flag(desc_.flags, AURA_QUEUE_DRAIN_WHOLE, on);
    return *this;
  }

 private:
  friend class BudgetView;
  friend class Jobs;

  aura_queue_desc_t desc_ = detail::defaults(aura_queue_desc_init);
  std::string name_;
};

/// One queue of a budget. Its name is valid during the visit.
struct QueueInfo {
  explicit QueueInfo(const aura_queue_info_t& raw) noexcept
      : id(raw.id), name(raw.name), phase(static_cast<Phase>(raw.phase)), priority(raw.priority) {}

  Id id;
  std::string_view name;
  Phase phase;
  std::int32_t priority;
};

struct QueueStats {
  explicit QueueStats(const aura_queue_stats_t& raw) noexcept
      : pending(raw.pending),
        ran_units(raw.ran_units),
        frames_waiting(raw.frames_waiting),
        max_frames_waiting(raw.max_frames_waiting),
        forced(raw.forced),
        spent(raw.spent_ms),
        unit(raw.unit_ms) {}

  std::uint64_t pending, ran_units, frames_waiting, max_frames_waiting, forced;
  Milliseconds spent, unit;
};

namespace detail {

template <class Q>
using PendingIn = decltype(std::declval<Q&>().pending(std::uint64_t()));
template <class Q>
using Pending = decltype(std::declval<Q&>().pending());
template <class Q>
using Run = decltype(std::declval<Q&>().run(std::declval<const Deadline&>()));
template <class Q>
using Flush = decltype(std::declval<Q&>().flush());
template <class Q>
using Attach = decltype(std::declval<Q&>().attach());
template <class Q>
using Detach = decltype(std::declval<Q&>().detach());

/// C gives `pending` and `attach` no way to fail. So their failure is kept here and counted as one pending unit, and the
/// next `run` reports it.
template <class Held>
class QueueBox {
  using Q = ObjectOf<Held>;
  static_assert(has<Pending, Q> || has<PendingIn, Q>, "a queue needs pending() or pending(std::uint64_t frame)");
  static_assert(has<Run, Q>, "a queue needs run(aura::Deadline), which returns how many units ran");

 public:
  explicit QueueBox(Held held) : held_(std::move(held)) {}

  static aura_queue_vtable_t vtable() noexcept {
    aura_queue_vtable_t table{};
    table.struct_size = sizeof table;
    table.pending = pending;
    table.run = run;
    if constexpr (has<Flush, Q>) table.flush = flush;
    if constexpr (has<Attach, Q>) table.attach = attach;
    if constexpr (has<Detach, Q>) table.detach = detach;
    return table;
  }

 private:
  static Q& queue(void* user) noexcept { return detail::object_of(static_cast<QueueBox*>(user)->held_); }
  static Result<>& waiting(void* user) noexcept { return static_cast<QueueBox*>(user)->waiting_; }
  static aura_status_t report(void* user) noexcept {
    return detail::guard([&] { return std::exchange(waiting(user), Result<>()); });
  }

  static std::uint64_t pending(void* user, [[maybe_unused]] std::uint64_t frame) noexcept {
    std::uint64_t count = 1;
    if (!waiting(user)) return count;
    waiting(user) = to_result(detail::guard_into(count, [&] {
      if constexpr (has<PendingIn, Q>) {
        return queue(user).pending(frame);
      } else {
        return queue(user).pending();
      }
    }));
    return count;
  }

  static aura_status_t run(void* user, const aura_deadline_t* token, std::uint64_t* ran) noexcept {
    if (!waiting(user)) return report(user);
    return detail::guard_into(*ran, [&] { return queue(user).run(Deadline(token)); });
  }

  static aura_status_t flush(void* user) noexcept {
    if (!waiting(user)) return report(user);
    return detail::guard([&] { return queue(user).flush(); });
  }

  static void attach(void* user) noexcept {
    waiting(user) = to_result(detail::guard([&] { return queue(user).attach(); }));
  }

  static void detach(void* user) noexcept {
    complain("a queue's detach", detail::guard([&] { return queue(user).detach(); }));
  }

  Held held_;
  Result<> waiting_;
};

}  // namespace detail

}  // namespace aura
