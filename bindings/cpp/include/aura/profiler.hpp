// The profiler's settings and reports. Its calls are methods of SchedulerView, and aura.h explains each field.
#pragma once

#include <vector>

#include "detail/slots.hpp"

namespace aura {

enum class WorkKind : std::uint32_t {
  system = AURA_WORK_SYSTEM,
  queue = AURA_WORK_QUEUE,
  task = AURA_WORK_TASK,
  timer = AURA_WORK_TIMER,
  save = AURA_WORK_SAVE,
  load = AURA_WORK_LOAD,
  rerun = AURA_WORK_RERUN,
};

/// A system, queue, task or timer, or a rollback's save, load or rerun. `name` is NUL-terminated, and valid until the
/// callback that receives it returns.
struct Work {
  explicit Work(const aura_work_t& raw) noexcept : Work(raw, {raw.name, raw.name_size}) {}

  WorkKind kind;
  Phase phase;
  Id id;
  std::string_view name;

 protected:
  template <class Raw>
  Work(const Raw& raw, std::string_view text) noexcept
      : kind(static_cast<WorkKind>(raw.kind)), phase(static_cast<Phase>(raw.phase)), id(raw.id), name(text) {}
};

struct Culprit : Work {
  explicit Culprit(const aura_culprit_t& raw) noexcept
      : Work(raw, raw.name), calls(raw.calls), time(raw.ms), usual(raw.usual_ms) {}

  std::uint64_t calls;
  Milliseconds time, usual;
};

/// The report of a frame that took too long. The strings are valid until the handler returns.
struct Hitch {
  explicit Hitch(const aura_hitch_t& raw)
      : frame(raw.frame),
        time(raw.ms),
        usual(raw.usual_ms),
        other(raw.other_ms),
        text(raw.text),
        culprits(raw.culprits, raw.culprits + raw.culprit_count),
        rollback_depth(raw.rollback_depth) {}

  std::uint64_t frame;
  Milliseconds time, usual, other;
  std::string_view text;
  std::vector<Culprit> culprits;
  /// How many ticks a rollback rewound in this frame.
  std::uint64_t rollback_depth;
};

struct ProfileEntry : Work {
  explicit ProfileEntry(const aura_profile_entry_t& raw) noexcept
      : Work(raw, raw.name),
        calls(raw.calls),
        last(raw.last_ms),
        mean(raw.mean_ms),
        worst(raw.worst_ms),
        group(raw.group) {}

  std::uint64_t calls;
  Milliseconds last, mean, worst;
  Id group;
};

/// The time of a group's systems, with those of its children. The name is valid until the visitor returns.
struct GroupProfile {
  explicit GroupProfile(const aura_group_profile_t& raw) noexcept
      : id(raw.id),
        parent(raw.parent),
        calls(raw.calls),
        total(raw.total_ms),
        per_frame(raw.per_frame_ms),
        name(raw.name) {}

  Id id, parent;
  std::uint64_t calls;
  Milliseconds total, per_frame;
  std::string_view name;
};

struct ProfileStats {
  explicit ProfileStats(const aura_profile_stats_t& raw) noexcept
      : frames(raw.frames),
        recent_frames(raw.recent_frames),
        hitches(raw.hitches),
        worst_frame(raw.worst_frame),
        last(raw.last_ms),
        mean(raw.mean_ms),
        p50(raw.p50_ms),
        p99(raw.p99_ms),
        worst(raw.worst_ms),
        running(raw.running != 0) {}

  std::uint64_t frames, recent_frames, hitches, worst_frame;
  Milliseconds last, mean, p50, p99, worst;
  bool running;
};

class ProfilerConfig {
 public:
  ProfilerConfig& frames(std::uint32_t count) {
    desc_.frames = count;
    return *this;
  }
  ProfilerConfig& ring_bytes(std::uint64_t size) {
    desc_.ring_bytes = size;
    return *this;
  }
  /// A frame that takes longer than `time` is reported as a hitch.
  ProfilerConfig& hitch(Milliseconds time) {
    desc_.hitch_ms = time.count();
    return *this;
  }

  /// Calls `handler(const Hitch&)` at the end of each frame that took too long.
  template <class F>
  ProfilerConfig& on_hitch(F handler) {
    desc_.on_hitch = slots_.set<0>(std::move(handler), &detail::Slots::tell<0, F, Hitch, aura_hitch_t>);
    return *this;
  }

 private:
  friend class SchedulerView;

  aura_profiler_desc_t desc_ = detail::defaults(aura_profiler_desc_init);
  detail::Slots slots_;
};

}  // namespace aura
