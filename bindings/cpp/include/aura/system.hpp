// The configs of systems and timers. Each setter sets one field of the C descriptor, and the rest keep their defaults.
#pragma once

#include <vector>

#include "detail/call.hpp"

namespace aura {

/// The `order` for the system that takes a tick's commands, so that it runs before the systems that use them.
constexpr std::int32_t order_commands = AURA_ORDER_COMMANDS;

class SystemConfig {
 public:
  /// The conversion is implicit, so you can pass a Phase wherever a SystemConfig is expected.
  SystemConfig(Phase phase, std::string_view name = {}) : name_(name) { desc_.phase = detail::lower(phase); }

  SystemConfig& order(std::int32_t value) {
    desc_.order = value;
    return *this;
  }
  /// Makes this system run after the named one, which must be in the same phase. Call it once for each dependency.
  SystemConfig& after(std::string_view name) {
    after_.emplace_back(name);
    return *this;
  }
  SystemConfig& every(std::uint32_t count) {
    desc_.every = count;
    return *this;
  }
  SystemConfig& stagger(bool on = true) {
    detail::set_flag(desc_.flags, AURA_SYSTEM_STAGGER, on);
    return *this;
  }

 private:
  friend class SchedulerView;

  aura_system_desc_t desc_ = detail::defaults(aura_system_desc_init);
  std::string name_;
  std::vector<std::string> after_;
};

/// One system, as `SchedulerView::plan` lists it. The strings are valid until the visitor returns.
struct SystemInfo {
  explicit SystemInfo(const aura_system_info_t& raw)
      : id(raw.id),
        phase(static_cast<Phase>(raw.phase)),
        order(raw.order),
        every(raw.every),
        enabled(raw.enabled != 0),
        name(raw.name),
        after(raw.after, raw.after + raw.after_count) {}

  Id id;
  Phase phase;
  std::int32_t order;
  std::uint32_t every;
  bool enabled;
  std::string_view name;
  std::vector<std::string_view> after;
};

enum class TimerClock : std::uint32_t {
  ticks = AURA_TIMER_CLOCK_TICKS,
  scaled = AURA_TIMER_CLOCK_SCALED,
  real = AURA_TIMER_CLOCK_REAL,
};

class TimerConfig {
 public:
  /// Sets the time until the timer first fires. The default is one interval for a repeating timer, and otherwise 0.
  TimerConfig& delay(Seconds time) {
    desc_.delay_seconds = time.count();
    has_delay_ = true;
    return *this;
  }
  /// Makes the timer repeat at this interval. With 0, the default, it fires only once.
  TimerConfig& interval(Seconds time) {
    desc_.interval_seconds = time.count();
    if (!has_delay_) desc_.delay_seconds = time.count();
    return *this;
  }
  TimerConfig& clock(TimerClock which) {
    desc_.clock = detail::lower(which);
    return *this;
  }
  TimerConfig& coalesce(bool on = true) {
    detail::set_flag(desc_.flags, AURA_TIMER_COALESCE, on);
    return *this;
  }
  TimerConfig& name(std::string_view text) {
    name_ = text;
    return *this;
  }

 private:
  friend class SchedulerView;

  aura_timer_desc_t desc_ = detail::defaults(aura_timer_desc_init);
  std::string name_;
  bool has_delay_ = false;
};

}  // namespace aura
