// The time that deferred queues share in a frame.
#pragma once

#include "detail/hooks.hpp"
#include "handle.hpp"
#include "queue.hpp"

namespace aura {

/// For a budget with no scheduler.
class BudgetConfig {
 public:
  BudgetConfig& time(Milliseconds each_frame) {
    desc_.ms = each_frame.count();
    return *this;
  }

  /// `now()` gives a monotonic std::chrono duration.
  template <class F>
  BudgetConfig& clock(F now) {
    desc_.clock = detail::set_clock(slots_, std::move(now));
    return *this;
  }

  /// `handler(const Failure&)` is told of every failing queue.
  template <class F>
  BudgetConfig& on_error(F handler) {
    desc_.on_error = detail::set_on_error(slots_, std::move(handler));
    return *this;
  }

 private:
  friend class Budget;

  aura_budget_desc_t desc_ = detail::defaults(aura_budget_desc_init);
  detail::Slots slots_;
};

struct BudgetStats {
  explicit BudgetStats(const aura_budget_stats_t& raw) noexcept
      : time(raw.ms),
        spent(raw.spent_ms),
        debt(raw.debt_ms),
        target(raw.target_ms),
        whole(raw.whole_ms),
        expected_render(raw.expected_render_ms),
        unbounded(raw.unbounded != 0) {}

  Milliseconds time, spent, debt, target, whole, expected_render;
  bool unbounded;
};

class BudgetView : public View<aura_budget_t> {
 public:
  using View::View;

  /// `queue` is an object to move in, or a pointer or smart pointer to one. It has `pending()` or `pending(frame)`,
  /// and `run(Deadline)`, which both return a count. It may have `flush()`, `attach()` and `detach()`.
  template <class Q>
  Result<Registration> add_queue(const QueueConfig& config, Q&& queue) const {
    using Held = std::decay_t<Q>;
    static_assert(!std::is_lvalue_reference_v<Q> || detail::has<detail::Dereferenced, Held>,
                  "the budget would drain a copy: pass &queue to lend it, or std::move(queue) to give it");
    if (detail::is_null<Held>(queue)) return Error(Code::invalid_argument, "the queue is null; pass one that exists");
    if (Result<> name = detail::whole(config.name_); !name) return name.error();
    const aura_queue_vtable_t vtable = detail::QueueBox<Held>::vtable();
    aura_queue_desc_t desc = config.desc_;
    desc.name = config.name_.c_str();
    desc.vtable = &vtable;
    return detail::add_described<aura_budget_unregister>(detail::QueueBox<Held>(std::forward<Q>(queue)),
                                                         aura_budget_register, handle_, desc);
  }
  Result<> remove_queue(Id queue) const { return detail::call(aura_budget_unregister, handle_, queue); }
  Result<QueueStats> queue_stats(Id queue) const {
    return detail::get_sized<QueueStats, aura_queue_stats_t>(aura_budget_queue_stats, handle_, queue);
  }

  /// Calls `visit(const QueueInfo&)` for each queue, job queues included, in the order that they drain.
  template <class F>
  Result<> queues(F&& visit) const {
    return detail::visit<QueueInfo, aura_queue_info_t>(visit, aura_budget_queues, handle_);
  }

  Result<> set_time(Milliseconds each_frame) const { return detail::call(aura_budget_set_ms, handle_, each_frame); }
  /// The deadline budget: queues get what is left of a frame of this length. 0 switches it off.
  Result<> set_target(Milliseconds frame) const { return detail::call(aura_budget_set_target_ms, handle_, frame); }
  Result<Milliseconds> target() const { return detail::get<Milliseconds, double>(aura_budget_target_ms, handle_); }
  Result<> set_unbounded(bool on) const { return detail::call(aura_budget_set_unbounded, handle_, on); }
  Result<> flush_all() const { return detail::call(aura_budget_flush_all, handle_); }
  Result<BudgetStats> stats() const {
    return detail::get_sized<BudgetStats, aura_budget_stats_t>(aura_budget_stats, handle_);
  }

  // These three are for a budget with no scheduler.
  Result<> begin_frame() const { return detail::call(aura_budget_begin_frame, handle_); }
  Result<> drain(Phase phase = Phase::idle) const { return detail::call(aura_budget_drain, handle_, phase); }
  Result<> dispose() const { return detail::call(aura_budget_dispose, handle_); }
};

class Budget : public Owner<BudgetView, detail::Fn<aura_budget_destroy>> {
 public:
  using Owner::Owner;

  static Result<Budget> create(const BudgetConfig& config = {}) {
    return config.slots_.lend(config.desc_,
                              [](auto* desc) { return detail::create<Budget>(aura_budget_create, desc); });
  }
};

}  // namespace aura
