// What a system is told about the frame.
#pragma once

#include "common.hpp"

namespace aura {

class SchedulerView;

enum class FrameFlags : std::uint32_t {
  none = 0,
  exact = AURA_FRAME_EXACT,
  no_render = AURA_FRAME_NO_RENDER,
  no_simulate = AURA_FRAME_NO_SIMULATE,
  host_ticks = AURA_FRAME_HOST_TICKS,
};

constexpr FrameFlags operator|(FrameFlags a, FrameFlags b) noexcept {
  return static_cast<FrameFlags>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}
constexpr FrameFlags& operator|=(FrameFlags& a, FrameFlags b) noexcept { return a = a | b; }

/// Wraps an `aura_frame_context_t`. It is valid only until the callback returns, so it cannot be copied. To keep the
/// values, copy `raw()`.
class Frame {
 public:
  explicit Frame(const aura_frame_context_t& raw) noexcept : raw_(raw) {}
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;

  /// The time to advance by: the fixed step in FIXED, scaled time in UPDATE and SCENE, and real time in other phases.
  Seconds dt() const noexcept { return Seconds(raw_.dt); }
  Seconds real_dt() const noexcept { return Seconds(raw_.real_dt); }
  Seconds fixed_dt() const noexcept { return Seconds(raw_.fixed_dt); }
  Seconds smoothed_dt() const noexcept { return Seconds(raw_.smoothed_dt); }
  Seconds sim_time() const noexcept { return Seconds(raw_.sim_time); }
  Seconds real_time() const noexcept { return Seconds(raw_.real_time); }
  /// How far time has moved from the last tick towards the next, in [0, 1). Use it to interpolate what you draw.
  double alpha() const noexcept { return raw_.alpha; }
  double time_scale() const noexcept { return raw_.time_scale; }
  /// The number of this frame, starting at 1.
  std::uint64_t number() const noexcept { return raw_.frame; }
  std::uint64_t tick() const noexcept { return raw_.tick; }
  Phase phase() const noexcept { return static_cast<Phase>(raw_.phase); }
  std::uint32_t substep() const noexcept { return raw_.substep; }
  std::uint32_t fixed_steps() const noexcept { return raw_.fixed_steps; }
  bool paused() const noexcept { return raw_.paused; }
  bool scripted() const noexcept { return raw_.scripted; }
  bool simulated() const noexcept { return raw_.simulated; }
  /// The worker that runs this system. It is 0 on the driving thread.
  std::uint32_t worker() const noexcept { return raw_.worker; }
  /// Whether this tick has run before, and a rollback is running it again.
  bool resimulating() const noexcept { return raw_.resimulating; }
  /// The scheduler that is running this frame. Include scheduler.hpp to call this.
  inline SchedulerView scheduler() const noexcept;
  const aura_frame_context_t& raw() const noexcept { return raw_; }

 private:
  const aura_frame_context_t& raw_;
};

}  // namespace aura
