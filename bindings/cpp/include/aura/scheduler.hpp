// The scheduler. Each method wraps the `aura_scheduler_` function of the same name, which aura.h explains.
#pragma once

#include "budget.hpp"
#include "commands.hpp"
#include "frame.hpp"
#include "group.hpp"
#include "profiler.hpp"
#include "replay.hpp"
#include "scheduler_config.hpp"
#include "system.hpp"
#include "workers.hpp"

namespace aura {

class SchedulerView : public View<aura_scheduler_t> {
 public:
  using View::View;

  BudgetView budget() const noexcept { return part<BudgetView>(aura_scheduler_budget); }
  CommandsView commands() const noexcept { return part<CommandsView>(aura_scheduler_commands); }

  /// Adds a system that calls `callback(const Frame&)` or `callback()`.
  template <class F>
  Result<Registration> add_system(const SystemConfig& config, F callback) const {
    if (Result<> name = detail::whole(config.name_); !name) return name.error();
    std::vector<const char*> after, before, reads, writes;
    if (Result<> names = detail::point_to(config.after_, after); !names) return names.error();
    if (Result<> names = detail::point_to(config.before_, before); !names) return names.error();
    if (Result<> names = detail::point_to(config.reads_, reads); !names) return names.error();
    if (Result<> names = detail::point_to(config.writes_, writes); !names) return names.error();
    aura_system_desc_t desc = config.desc_;
    desc.name = config.name_.c_str();
    desc.after = after.data();
    desc.after_count = after.size();
    desc.before = before.data();
    desc.before_count = before.size();
    desc.reads = reads.data();
    desc.reads_count = reads.size();
    desc.writes = writes.data();
    desc.writes_count = writes.size();
    desc.run = detail::show<F, Frame>;
    return detail::add_described<aura_scheduler_remove_system>(std::move(callback), aura_scheduler_add_system, handle_,
                                                               desc);
  }
  Result<> remove_system(Id system) const { return detail::call(aura_scheduler_remove_system, handle_, system); }
  Result<> set_system_enabled(Id system, bool enabled) const {
    return detail::call(aura_scheduler_set_system_enabled, handle_, system, enabled);
  }
  Result<bool> is_system_enabled(Id system) const {
    return detail::get<bool>(aura_scheduler_is_system_enabled, handle_, system);
  }
  Result<> validate() const { return detail::call(aura_scheduler_validate, handle_); }
  /// Calls `visit(const SystemInfo&)` with each system, in the order in which the next frame will run them.
  template <class F>
  Result<> plan(F&& visit) const {
    return detail::visit<SystemInfo, aura_system_info_t>(visit, aura_scheduler_plan, handle_);
  }

  Result<> set_workers(const WorkersConfig& config) const {
    return config.slots_.lend(config.desc_,
                              [&](auto* desc) { return detail::call(aura_scheduler_set_workers, handle_, desc); });
  }
  /// Leaves parallel systems to the driving thread again.
  Result<> clear_workers() const { return detail::call(aura_scheduler_set_workers, handle_, nullptr); }
  Result<> set_shuffle(std::uint64_t seed) const { return detail::call(aura_scheduler_set_shuffle, handle_, seed); }

  /// Adds a group. Call `scoped()` on the result to have a destructor remove the group, with all that it owns.
  Result<Registration> add_group(const GroupConfig& config) const {
    if (Result<> name = detail::whole(config.name_); !name) return name.error();
    aura_group_desc_t described = config.desc_;
    described.name = config.name_.c_str();
    return config.slots_.lend(described, [&](auto* desc) {
      return detail::enrol<aura_scheduler_remove_group>(aura_scheduler_add_group, handle_, desc);
    });
  }
  Result<> remove_group(Id group) const { return detail::call(aura_scheduler_remove_group, handle_, group); }
  Result<> set_group_enabled(Id group, bool enabled) const {
    return detail::call(aura_scheduler_set_group_enabled, handle_, group, enabled);
  }
  Result<> set_group_time_scale(Id group, double scale) const {
    return detail::call(aura_scheduler_set_group_time_scale, handle_, group, scale);
  }
  Result<bool> is_group_enabled(Id group) const {
    return detail::get<bool>(aura_scheduler_is_group_enabled, handle_, group);
  }
  Result<double> group_time_scale(Id group) const {
    return detail::get<double>(aura_scheduler_group_time_scale, handle_, group);
  }
  /// Calls `visit(const GroupInfo&)` with each group, in the order they were added.
  template <class F>
  Result<> groups(F&& visit) const {
    return detail::visit<GroupInfo, aura_group_info_t>(visit, aura_scheduler_groups, handle_);
  }

  /// Starts a timer that calls `callback(const Frame&)` or `callback()`.
  template <class F>
  Result<Registration> add_timer(const TimerConfig& config, F callback) const {
    if (Result<> name = detail::whole(config.name_); !name) return name.error();
    aura_timer_desc_t desc = config.desc_;
    desc.name = config.name_.empty() ? nullptr : config.name_.c_str();
    desc.run = detail::show<F, Frame>;
    return detail::add_described<aura_scheduler_cancel_timer>(std::move(callback), aura_scheduler_add_timer, handle_,
                                                              desc);
  }
  Result<> cancel_timer(Id timer) const { return detail::call(aura_scheduler_cancel_timer, handle_, timer); }
  Result<> reschedule_timer(Id timer, Seconds delay) const {
    return detail::call(aura_scheduler_reschedule_timer, handle_, timer, delay);
  }
  Result<> reschedule_timer_ticks(Id timer, std::uint64_t delay) const {
    return detail::call(aura_scheduler_reschedule_timer_ticks, handle_, timer, delay);
  }
  Result<TimerInfo> timer_info(Id timer) const {
    return detail::get_sized<TimerInfo, aura_timer_info_t>(aura_scheduler_timer_info, handle_, timer);
  }
  /// Calls `visit(const NamedTimer&)` with each timer that waits.
  template <class F>
  Result<> timers(F&& visit) const {
    if (detail::is_null(visit)) return detail::null_callback();
    auto forward = [&](const NamedTimer& timer) { return detail::apply(visit, timer); };
    const aura_timer_info_fn each = [](void* user, const char* name, const aura_timer_info_t* raw) noexcept {
      return detail::guard([&] { return (*static_cast<decltype(forward)*>(user))(NamedTimer(name, *raw)); });
    };
    return detail::call(aura_scheduler_timers, handle_, each, static_cast<void*>(&forward));
  }

  Result<> frame(Seconds time, FrameFlags flags = FrameFlags::none) const {
    return detail::call(aura_scheduler_frame, handle_, time, flags);
  }
  Result<> begin_frame(Seconds time, FrameFlags flags = FrameFlags::none) const {
    return detail::call(aura_scheduler_begin_frame, handle_, time, flags);
  }
  Result<> run_through(Phase phase) const { return detail::call(aura_scheduler_run_through, handle_, phase); }
  Result<> end_frame() const { return detail::call(aura_scheduler_end_frame, handle_); }
  Result<> tick() const { return detail::call(aura_scheduler_tick, handle_); }
  /// Runs `time` of the game as fast as possible, in frames of `dt`. A `dt` of 0 means the fixed step.
  Result<> advance(Seconds time, Seconds dt = Seconds(0)) const {
    return detail::call(aura_scheduler_advance, handle_, time, dt);
  }

  Result<> run() const { return detail::call(aura_scheduler_run, handle_); }
  Result<> stop() const { return detail::call(aura_scheduler_stop, handle_); }
  /// Runs the frame for one display callback. `now` is the callback's timestamp, and may count from any epoch.
  Result<> pump(std::chrono::nanoseconds now) const {
    return detail::call(aura_scheduler_pump, handle_, detail::stamp(now));
  }
  Result<> wake() const { return detail::call(aura_scheduler_wake, handle_); }
  Result<> set_target_fps(double fps) const { return detail::call(aura_scheduler_set_target_fps, handle_, fps); }

  /// Calls `hook(Seconds)` before each frame of `run` and `pump`. The hook may return FrameFlags for that frame.
  template <class F>
  Result<> set_frame_hook(F hook) const {
    const aura_frame_hook_fn call_hook = [](void* user, double seconds, std::uint32_t* flags) noexcept {
      auto wanted = FrameFlags::none;
      const aura_status_t status =
          detail::guard_maybe_into(wanted, [&] { return detail::apply(*static_cast<F*>(user), Seconds(seconds)); });
      *flags |= detail::lower(wanted);
      return status;
    };
    return detail::adopt(std::move(hook), [&](void* user, aura_release_fn free_user) {
      return detail::call(aura_scheduler_set_frame_hook, handle_, call_hook, user, free_user);
    });
  }
  Result<> clear_frame_hook() const {
    return detail::call(aura_scheduler_clear_frame_hook, handle_);
  }

  Result<> pause() const { return detail::call(aura_scheduler_pause, handle_); }
  Result<> resume() const { return detail::call(aura_scheduler_resume, handle_); }
  Result<> set_time_scale(double scale) const { return detail::call(aura_scheduler_set_time_scale, handle_, scale); }
  Result<> set_fixed_dt(Seconds step) const { return detail::call(aura_scheduler_set_fixed_dt, handle_, step); }
  Result<> set_max_substeps(std::uint32_t count) const {
    return detail::call(aura_scheduler_set_max_substeps, handle_, count);
  }
  Result<> set_max_frame(Seconds time) const {
    return detail::call(aura_scheduler_set_max_frame_seconds, handle_, time);
  }
  Result<> set_snap(Milliseconds reach) const { return detail::call(aura_scheduler_set_snap_ms, handle_, reach); }
  Result<> set_smoothing(Smoothing mode) const { return detail::call(aura_scheduler_set_smoothing, handle_, mode); }
  Result<> set_refresh_hint_hz(double hz) const {
    return detail::call(aura_scheduler_set_refresh_hint_hz, handle_, hz);
  }
  Result<> set_alpha(double alpha) const { return detail::call(aura_scheduler_set_alpha, handle_, alpha); }
  Result<> set_tick(std::uint64_t next) const { return detail::call(aura_scheduler_set_tick, handle_, next); }
  Result<> reset_clock() const { return detail::call(aura_scheduler_reset_clock, handle_); }

  /// Keeps every tick with the index `limit` or above from running. `no_tick_limit` lifts the limit.
  Result<> set_tick_limit(std::uint64_t limit) const {
    return detail::call(aura_scheduler_set_tick_limit, handle_, limit);
  }
  Result<> step_ticks(std::uint32_t count) const { return detail::call(aura_scheduler_step_ticks, handle_, count); }
  Result<> step_system() const { return detail::call(aura_scheduler_step_system, handle_); }
  /// Calls `visit(const SystemInfo&)` with the system that the next step would run, if there is one.
  template <class F>
  Result<> next_system(F&& visit) const {
    return detail::visit<SystemInfo, aura_system_info_t>(visit, aura_scheduler_next_system, handle_);
  }

  /// Says how many ticks this side is ahead of where it should be, and starts following the clock that says so.
  Result<> report_lead(double ticks_ahead) const {
    return detail::call(aura_scheduler_report_lead, handle_, ticks_ahead);
  }
  Result<> stop_following() const { return detail::call(aura_scheduler_stop_following, handle_); }
  Result<FollowStatus> follow_status() const {
    return detail::get_sized<FollowStatus, aura_follow_status_t>(aura_scheduler_follow_status, handle_);
  }

  Result<SchedulerSettings> settings() const {
    return detail::get_sized<SchedulerSettings, aura_scheduler_settings_t>(aura_scheduler_settings, handle_);
  }
  Result<SchedulerStats> stats() const {
    return detail::get_sized<SchedulerStats, aura_scheduler_stats_t>(aura_scheduler_stats, handle_);
  }

  Result<> start_profiler(const ProfilerConfig& config = {}) const {
    return config.slots_.lend(config.desc_,
                              [&](auto* desc) { return detail::call(aura_scheduler_start_profiler, handle_, desc); });
  }
  Result<> stop_profiler() const { return detail::call(aura_scheduler_stop_profiler, handle_); }
  Result<> clear_profile() const { return detail::call(aura_scheduler_clear_profile, handle_); }
  Result<ProfileStats> profile_stats() const {
    return detail::get_sized<ProfileStats, aura_profile_stats_t>(aura_scheduler_profile_stats, handle_);
  }
  /// Calls `visit(const ProfileEntry&)` with each entry of the profile.
  template <class F>
  Result<> profile_entries(F&& visit) const {
    return detail::visit<ProfileEntry, aura_profile_entry_t>(visit, aura_scheduler_profile_entries, handle_);
  }
  /// Calls `visit(const GroupProfile&)` with each group whose systems have run, starting with the slowest.
  template <class F>
  Result<> profile_groups(F&& visit) const {
    return detail::visit<GroupProfile, aura_group_profile_t>(visit, aura_scheduler_profile_groups, handle_);
  }
  /// Calls `visit(const BatchProfile&)` with each batch of parallel systems that has run, starting with the slowest.
  template <class F>
  Result<> profile_batches(F&& visit) const {
    return detail::visit<BatchProfile, aura_batch_profile_t>(visit, aura_scheduler_profile_batches, handle_);
  }
  Result<std::string> trace() const { return detail::get_buffer(aura_scheduler_trace, handle_); }
  Result<> write_trace(std::string_view path) const { return detail::call(aura_scheduler_write_trace, handle_, path); }
  Result<std::string> plan_dot() const { return detail::get_buffer(aura_scheduler_plan_dot, handle_); }

  /// Calls `enter(const Work&)` before each system, queue, task and timer, and `leave(const Work&)` after it.
  template <class Enter, class Leave>
  Result<> set_work_hooks(Enter enter, Leave leave) const {
    using detail::Slots;
    Slots hooks;
    const aura_work_fn call_enter = hooks.set<0>(std::move(enter), &Slots::tell<0, Enter, Work, aura_work_t>);
    const aura_work_fn call_leave = hooks.set<1>(std::move(leave), &Slots::tell<1, Leave, Work, aura_work_t>);
    return detail::adopt(std::move(hooks), [&](void* user, aura_release_fn free_user) {
      return detail::call(aura_scheduler_set_work_hooks, handle_, call_enter, call_leave, user, free_user);
    });
  }
  Result<> clear_work_hooks() const { return detail::call(aura_scheduler_clear_work_hooks, handle_); }

  Result<> start_recording(const RecordingConfig& config) const {
    aura_recording_desc_t described = config.desc_;
    if (config.path_) {
      if (Result<> text = detail::whole(*config.path_); !text) return text;
      described.path = config.path_->c_str();
    }
    if (Result<> text = detail::whole(config.build_); !text) return text;
    described.build = config.build_.c_str();
    described.metadata = config.metadata_.data();
    described.metadata_size = config.metadata_.size();
    return config.slots_.lend(described,
                              [&](auto* desc) { return detail::call(aura_scheduler_start_recording, handle_, desc); });
  }
  Result<> flush_recording() const { return detail::call(aura_scheduler_flush_recording, handle_); }
  Result<> stop_recording() const { return detail::call(aura_scheduler_stop_recording, handle_); }
  Result<RecordingStatus> recording_status() const {
    return detail::get_sized<RecordingStatus, aura_recording_status_t>(aura_scheduler_recording_status, handle_);
  }

  Result<> start_playback(ReplayView replay, const PlaybackConfig& config = {}) const {
    return config.slots_.lend(config.desc_, [&](auto* desc) {
      return detail::call(aura_scheduler_start_playback, handle_, replay.raw(), desc);
    });
  }
  /// Runs the ticks of the playback as fast as possible, with no frames. A `max_ticks` of 0 means no limit.
  Result<> run_playback(std::uint64_t max_ticks = 0) const {
    return detail::call(aura_scheduler_run_playback, handle_, max_ticks);
  }
  Result<> stop_playback() const { return detail::call(aura_scheduler_stop_playback, handle_); }
  Result<PlaybackStatus> playback_status() const {
    return detail::get_sized<PlaybackStatus, aura_playback_status_t>(aura_scheduler_playback_status, handle_);
  }
  /// Calls `visit(const Divergence&)` if the playback has differed from its recording.
  template <class F>
  Result<> playback_divergence(F&& visit) const {
    return detail::visit_unfailing<Divergence, aura_divergence_t>(visit, aura_scheduler_playback_divergence, handle_);
  }

  Result<> dispose() const { return detail::call(aura_scheduler_dispose, handle_); }
};

class Scheduler : public Owner<SchedulerView, detail::Fn<aura_scheduler_destroy>> {
 public:
  using Owner::Owner;

  static Result<Scheduler> create(const SchedulerConfig& config = {}) {
    return config.slots_.lend(config.desc_,
                              [](auto* desc) { return detail::create<Scheduler>(aura_scheduler_create, desc); });
  }
};

inline SchedulerView Frame::scheduler() const noexcept { return SchedulerView(raw_.scheduler); }

}  // namespace aura
