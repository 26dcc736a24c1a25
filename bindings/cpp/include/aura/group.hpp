// A group owns systems, timers and other groups. Its calls are methods of SchedulerView, and aura.h explains them.
#pragma once

#include "detail/slots.hpp"
#include "frame.hpp"

namespace aura {

class GroupConfig {
 public:
  /// The name must be unique among groups and systems. If it is empty, one is made up.
  explicit GroupConfig(std::string_view name = {}) : name_(name) {}

  GroupConfig& parent(Id group) {
    desc_.parent = group;
    return *this;
  }
  GroupConfig& time_scale(double scale) {
    desc_.time_scale = scale;
    return *this;
  }
  /// Makes the group's UPDATE and SCENE systems ignore the scheduler's pause and scale, as a menu's must.
  GroupConfig& real_time(bool on = true) {
    detail::set_flag(desc_.flags, AURA_GROUP_REAL_TIME, on);
    return *this;
  }

  /// Calls `runs(const Frame&)` or `runs()` at the start of each run of a phase in which the group has systems. It
  /// returns a bool or a `Result<bool>`. If it returns false or fails, those systems do not run that time.
  template <class F>
  GroupConfig& condition(F runs) {
    const aura_condition_fn ask = [](void* user, const aura_frame_context_t* context, std::uint32_t* out) noexcept {
      bool answer = false;
      const aura_status_t status =
          detail::guard_into(answer, [&] { return detail::apply(detail::Slots::get<0, F>(user), Frame(*context)); });
      *out = detail::lower(answer);
      return status;
    };
    desc_.condition = slots_.set<0>(std::move(runs), ask);
    return *this;
  }

 private:
  friend class SchedulerView;

  aura_group_desc_t desc_ = detail::defaults(aura_group_desc_init);
  std::string name_;
  detail::Slots slots_;
};

/// One group, as `SchedulerView::groups` lists it. The name is valid until the visitor returns.
struct GroupInfo {
  explicit GroupInfo(const aura_group_info_t& raw) noexcept
      : id(raw.id),
        parent(raw.parent),
        time_scale(raw.time_scale),
        enabled(raw.enabled != 0),
        active(raw.active != 0),
        real_time((raw.flags & AURA_GROUP_REAL_TIME) != 0),
        name(raw.name) {}

  Id id, parent;
  double time_scale;
  /// `enabled` is the group's own switch. It is `active` if the groups above it are enabled too.
  bool enabled, active;
  bool real_time;
  std::string_view name;
};

}  // namespace aura
