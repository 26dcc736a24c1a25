// A config's clock and error handler.
#pragma once

#include <atomic>

#include "slots.hpp"

namespace aura::detail {

constexpr std::size_t clock_slot = 0, handler_slot = 1, reporter_slot = 2;

/// Stores the handler in `held`, and returns the C function to put in the descriptor.
template <class F>
aura_error_fn set_on_error(Slots& held, F handler) {
  const aura_error_fn report =
      held.set<handler_slot>(std::move(handler), &Slots::tell<handler_slot, F, Failure, aura_error_t>);
  return held.set<reporter_slot>(report, report);
}

/// Wraps the host's clock. If that throws, this repeats the last reading. Only the first failure in a row is reported.
template <class F>
class Clock {
 public:
  explicit Clock(F now) : now_(std::move(now)) {}
  Clock(Clock&& other) : now_(std::move(other.now_)) {}

  static std::uint64_t read(void* user) noexcept {
    Clock& clock = Slots::get<clock_slot, Clock>(user);
    std::uint64_t time = clock.last_;
    const aura_status_t status = detail::guard(
        [&] { clock.last_ = time = stamp(std::chrono::duration_cast<std::chrono::nanoseconds>(clock.now_())); });
    if (!clock.failing_.exchange(status != AURA_OK) && status != AURA_OK) report(user, status);
    return time;
  }

 private:
  static void report(void* user, aura_status_t status) noexcept {
    const aura_error_fn* reporter = Slots::find<reporter_slot, aura_error_fn>(user);
    if (!reporter || !*reporter) return complain("the clock", status);
    const std::string message = aura_last_error();
    const aura_error_t error{status, AURA_PHASE_NONE, "clock", message.c_str()};
    (*reporter)(user, &error);
  }

  F now_;
  std::atomic<std::uint64_t> last_{0};
  std::atomic<bool> failing_{false};
};

/// Stores the clock in `held`, and returns the C function to put in the descriptor.
template <class F>
aura_clock_fn set_clock(Slots& held, F now) {
  if (detail::is_null(now)) return nullptr;
  return held.set<clock_slot>(Clock<F>(std::move(now)), &Clock<F>::read);
}

}  // namespace aura::detail
