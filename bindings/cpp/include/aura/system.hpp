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
  /// Makes this system run after the named system or group of the same phase. Call it once for each dependency.
  SystemConfig& after(std::string_view name) {
    after_.emplace_back(name);
    return *this;
  }
  /// Makes this system run before the named system or group of the same phase. Call it once for each.
  SystemConfig& before(std::string_view name) {
    before_.emplace_back(name);
    return *this;
  }
  /// Ignores a name in `after` or `before` for as long as nothing has that name.
  SystemConfig& optional_dependencies(bool on = true) {
    detail::set_flag(desc_.flags, AURA_SYSTEM_OPTIONAL_DEPENDENCIES, on);
    return *this;
  }
  SystemConfig& group(Id which) {
    desc_.group = which;
    return *this;
  }
  SystemConfig& every(std::uint32_t count) {
    desc_.every = count;
    return *this;
  }
  /// Picks the system's turn among the `every`. It must be below `every`, and cannot be combined with `stagger`.
  SystemConfig& offset(std::uint32_t turn) {
    desc_.offset = turn;
    return *this;
  }
  SystemConfig& stagger(bool on = true) {
    detail::set_flag(desc_.flags, AURA_SYSTEM_STAGGER, on);
    return *this;
  }
  /// Lets the system run on a worker, at the same time as other parallel systems. What it throws is caught there.
  SystemConfig& parallel(bool on = true) {
    detail::set_flag(desc_.flags, AURA_SYSTEM_PARALLEL, on);
    return *this;
  }
  /// Names something that a parallel system reads. Call it once for each name.
  SystemConfig& reads(std::string_view name) {
    reads_.emplace_back(name);
    return *this;
  }
  /// Names something that a parallel system changes. Call it once for each name.
  SystemConfig& writes(std::string_view name) {
    writes_.emplace_back(name);
    return *this;
  }

 private:
  friend class SchedulerView;

  aura_system_desc_t desc_ = detail::defaults(aura_system_desc_init);
  std::string name_;
  std::vector<std::string> after_, before_, reads_, writes_;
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
        after(raw.after, raw.after + raw.after_count),
        before(raw.before, raw.before + raw.before_count),
        group(raw.group),
        offset(raw.offset),
        parallel(raw.parallel != 0),
        reads(raw.reads, raw.reads + raw.reads_count),
        writes(raw.writes, raw.writes + raw.writes_count) {}

  Id id;
  Phase phase;
  std::int32_t order;
  std::uint32_t every;
  bool enabled;
  std::string_view name;
  std::vector<std::string_view> after, before;
  Id group;
  std::uint32_t offset;
  bool parallel;
  std::vector<std::string_view> reads, writes;
};

enum class TimerClock : std::uint32_t {
  ticks = AURA_TIMER_CLOCK_TICKS,
  scaled = AURA_TIMER_CLOCK_SCALED,
  real = AURA_TIMER_CLOCK_REAL,
  wall = AURA_TIMER_CLOCK_WALL,
};

class TimerConfig {
 public:
  /// Sets the time until the timer first fires. The default is one interval for a repeating timer, and otherwise 0.
  TimerConfig& delay(Seconds time) {
    set_delay(time.count(), 0);
    has_delay_ = true;
    return *this;
  }
  /// Sets the delay in ticks, on the clock `ticks`. With 1 the timer fires in the next tick to begin.
  TimerConfig& delay_ticks(std::uint64_t count) {
    set_delay(0, count);
    has_delay_ = true;
    return *this;
  }
  /// Makes the timer repeat at this interval. With 0, the default, it fires only once.
  TimerConfig& interval(Seconds time) {
    set_interval(time.count(), 0);
    return *this;
  }
  /// Sets the interval in ticks, on the clock `ticks`.
  TimerConfig& interval_ticks(std::uint64_t count) {
    set_interval(0, count);
    return *this;
  }
  TimerConfig& group(Id which) {
    desc_.group = which;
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

  void set_delay(double seconds, std::uint64_t ticks) noexcept {
    desc_.delay_seconds = seconds;
    desc_.delay_ticks = ticks;
  }
  void set_interval(double seconds, std::uint64_t ticks) noexcept {
    desc_.interval_seconds = seconds;
    desc_.interval_ticks = ticks;
    if (!has_delay_) set_delay(seconds, ticks);
  }

  aura_timer_desc_t desc_ = detail::defaults(aura_timer_desc_init);
  std::string name_;
  bool has_delay_ = false;
};

/// What is left of a timer. It has all that a save needs to start the timer again.
struct TimerInfo {
  explicit TimerInfo(const aura_timer_info_t& raw) noexcept
      : id(raw.id),
        group(raw.group),
        clock(static_cast<TimerClock>(raw.clock)),
        coalesce((raw.flags & AURA_TIMER_COALESCE) != 0),
        remaining(raw.remaining_seconds),
        interval(raw.interval_seconds),
        remaining_ticks(raw.remaining_ticks),
        interval_ticks(raw.interval_ticks) {}

  Id id, group;
  TimerClock clock;
  bool coalesce;
  Seconds remaining, interval;
  std::uint64_t remaining_ticks, interval_ticks;
};

/// One timer, as `SchedulerView::timers` lists it. The name may be empty, and is valid until the visitor returns.
struct NamedTimer : TimerInfo {
  NamedTimer(const char* text, const aura_timer_info_t& raw) noexcept : TimerInfo(raw), name(text) {}

  std::string_view name;
};

}  // namespace aura
