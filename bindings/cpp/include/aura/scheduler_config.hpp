// A scheduler's settings and statistics. aura.h explains each field.
#pragma once

#include <array>

#include "detail/hooks.hpp"

namespace aura {

enum class Smoothing : std::uint32_t {
  off = AURA_SMOOTHING_OFF,
  wall = AURA_SMOOTHING_WALL,
  display = AURA_SMOOTHING_DISPLAY,
};

/// The tick limit that holds no tick back.
constexpr std::uint64_t no_tick_limit = AURA_NO_TICK_LIMIT;

class SchedulerConfig {
 public:
  SchedulerConfig& fixed_dt(Seconds step) {
    desc_.fixed_dt = step.count();
    return *this;
  }
  SchedulerConfig& max_substeps(std::uint32_t count) {
    desc_.max_substeps = count;
    return *this;
  }
  SchedulerConfig& max_frame(Seconds time) {
    desc_.max_frame_seconds = time.count();
    return *this;
  }
  SchedulerConfig& snap(Milliseconds reach) {
    desc_.snap_ms = reach.count();
    return *this;
  }
  SchedulerConfig& budget(Milliseconds time) {
    desc_.budget_ms = time.count();
    return *this;
  }
  SchedulerConfig& time_scale(double scale) {
    desc_.time_scale = scale;
    return *this;
  }
  SchedulerConfig& smoothing(Smoothing mode) {
    desc_.smoothing = detail::lower(mode);
    return *this;
  }
  SchedulerConfig& refresh_hint_hz(double hz) {
    desc_.refresh_hint_hz = hz;
    return *this;
  }

  /// Replaces the system's clock. `now()` returns a std::chrono duration that never decreases.
  template <class F>
  SchedulerConfig& clock(F now) {
    desc_.clock = detail::set_clock(slots_, std::move(now));
    return *this;
  }

  /// Calls `handler(const Failure&)` whenever a system, queue or timer fails.
  template <class F>
  SchedulerConfig& on_error(F handler) {
    desc_.on_error = detail::set_on_error(slots_, std::move(handler));
    return *this;
  }

 private:
  friend class Scheduler;
  friend class Engine;

  aura_scheduler_desc_t desc_ = detail::defaults(aura_scheduler_desc_init);
  detail::Slots slots_;
};

struct SchedulerSettings {
  explicit SchedulerSettings(const aura_scheduler_settings_t& raw) noexcept
      : fixed_dt(raw.fixed_dt),
        max_frame(raw.max_frame_seconds),
        snap(raw.snap_ms),
        budget(raw.budget_ms),
        time_scale(raw.time_scale),
        refresh_hint_hz(raw.refresh_hint_hz),
        target_fps(raw.target_fps),
        max_substeps(raw.max_substeps),
        smoothing(static_cast<Smoothing>(raw.smoothing)),
        paused(raw.paused != 0),
        tick_limit(raw.tick_limit) {}

  Seconds fixed_dt, max_frame;
  Milliseconds snap, budget;
  double time_scale, refresh_hint_hz, target_fps;
  std::uint32_t max_substeps;
  Smoothing smoothing;
  bool paused;
  std::uint64_t tick_limit;
};

/// How a scheduler follows another clock. Under host ticks, multiply your own tick rate by `rate`.
struct FollowStatus {
  explicit FollowStatus(const aura_follow_status_t& raw) noexcept
      : following(raw.following != 0),
        lead_ticks(raw.lead_ticks),
        rate(raw.rate),
        owed(raw.owed_seconds),
        hold(raw.hold_seconds) {}

  bool following;
  double lead_ticks, rate;
  Seconds owed, hold;
};

struct SchedulerStats {
  explicit SchedulerStats(const aura_scheduler_stats_t& raw) noexcept
      : frame(raw.frame),
        tick(raw.tick),
        alpha(raw.alpha),
        refresh_hz(raw.refresh_hz),
        dropped(raw.dropped_seconds),
        clamped(raw.clamped_seconds),
        pending(raw.pending_seconds),
        drift(raw.drift_seconds),
        substeps_last_frame(raw.substeps_last_frame),
        unsimulated(raw.unsimulated_seconds) {
    for (std::size_t at = 0; at < phase_count; at++) phases[at] = Milliseconds(raw.phase_ms[at]);
  }

  /// Returns how long a phase took in the last complete frame.
  Milliseconds time_in(Phase phase) const noexcept {
    const auto at = static_cast<std::size_t>(phase);
    return at < phase_count ? phases[at] : Milliseconds(0);
  }

  std::uint64_t frame, tick;
  double alpha, refresh_hz;
  Seconds dropped, clamped, pending, drift;
  std::array<Milliseconds, phase_count> phases;
  std::uint32_t substeps_last_frame;
  Seconds unsimulated;
};

}  // namespace aura
