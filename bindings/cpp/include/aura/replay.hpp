// Recordings and playbacks. SchedulerView starts and stops them, and aura.h explains each field.
#pragma once

#include <vector>

#include "detail/slots.hpp"
#include "handle.hpp"

namespace aura {

enum class ReplayState : std::uint32_t {
  none = AURA_REPLAY_NONE,
  active = AURA_REPLAY_ACTIVE,
  finished = AURA_REPLAY_FINISHED,
  stopped = AURA_REPLAY_STOPPED,
  failed = AURA_REPLAY_FAILED,
};

class RecordingConfig {
 public:
  /// Records to a file. An existing file is replaced.
  static RecordingConfig to_file(std::string_view path) {
    RecordingConfig config;
    config.path_.emplace(path);
    return config;
  }
  /// Records by calling `writer(Bytes)`, which is given whole records in order.
  template <class F>
  static RecordingConfig to_writer(F writer) {
    const aura_recording_write_fn write = [](void* user, const void* data, std::size_t size) noexcept {
      return detail::guard([&] { return detail::Slots::get<1, F>(user)(Bytes{data, size}); });
    };
    RecordingConfig config;
    config.desc_.write = config.slots_.set<1>(std::move(writer), write);
    return config;
  }

  RecordingConfig& seed(std::uint64_t value) {
    desc_.seed = value;
    return *this;
  }
  RecordingConfig& build(std::string_view name) {
    build_ = name;
    return *this;
  }
  /// Stores a copy of these bytes in the recording, such as the starting state of the game.
  RecordingConfig& metadata(Bytes bytes) {
    const auto* first = static_cast<const std::byte*>(bytes.data);
    metadata_.assign(first, first + bytes.size);
    return *this;
  }
  RecordingConfig& flush_ticks(std::uint32_t count) {
    desc_.flush_ticks = count;
    return *this;
  }
  RecordingConfig& hash_systems(bool on = true) {
    detail::set_flag(desc_.flags, AURA_RECORDING_HASH_SYSTEMS, on);
    return *this;
  }

  /// Calls `of_state()` at the end of each tick. It returns a hash of the simulation's state, or a Result of one.
  template <class F>
  RecordingConfig& hash(F of_state) {
    desc_.hash = slots_.set<0>(std::move(of_state), &detail::hash_state<F>);
    return *this;
  }

 private:
  friend class SchedulerView;
  RecordingConfig() = default;

  aura_recording_desc_t desc_ = detail::defaults(aura_recording_desc_init);
  detail::Slots slots_;
  std::optional<std::string> path_;
  std::string build_;
  std::vector<std::byte> metadata_;
};

struct RecordingStatus {
  explicit RecordingStatus(const aura_recording_status_t& raw) noexcept
      : state(static_cast<ReplayState>(raw.state)),
        error(static_cast<Code>(raw.error)),
        ticks(raw.ticks),
        bytes(raw.bytes) {}

  ReplayState state;
  Code error;
  std::uint64_t ticks, bytes;
};

/// Where a playback first differed from its recording. The strings are valid until the callback returns.
struct Divergence {
  explicit Divergence(const aura_divergence_t& raw) noexcept : tick(raw.tick), system(raw.system), text(raw.text) {}

  std::uint64_t tick;
  std::string_view system, text;
};

struct PlaybackStatus {
  explicit PlaybackStatus(const aura_playback_status_t& raw) noexcept
      : state(static_cast<ReplayState>(raw.state)),
        error(static_cast<Code>(raw.error)),
        ticks(raw.ticks),
        total_ticks(raw.total_ticks),
        checked_ticks(raw.checked_ticks) {
    if (raw.diverged != 0) diverged_tick = raw.diverged_tick;
  }

  ReplayState state;
  Code error;
  std::uint64_t ticks, total_ticks, checked_ticks;
  std::optional<std::uint64_t> diverged_tick;
};

class PlaybackConfig {
 public:
  PlaybackConfig& keep_running(bool on = true) {
    detail::set_flag(desc_.flags, AURA_PLAYBACK_KEEP_RUNNING, on);
    return *this;
  }

  /// Checks the playback against the recorded hashes. Pass the same function as to `RecordingConfig::hash`.
  template <class F>
  PlaybackConfig& hash(F of_state) {
    desc_.hash = slots_.set<0>(std::move(of_state), &detail::hash_state<F>);
    return *this;
  }
  /// Calls `handler(const Divergence&)` once, for the first tick that differs from the recording.
  template <class F>
  PlaybackConfig& on_divergence(F handler) {
    desc_.on_divergence = slots_.set<1>(std::move(handler), &detail::Slots::tell<1, F, Divergence, aura_divergence_t>);
    return *this;
  }
  /// Calls `handler(const PlaybackStatus&)` when the playback finishes or fails, but not when you stop it.
  template <class F>
  PlaybackConfig& on_end(F handler) {
    desc_.on_end =
        slots_.set<2>(std::move(handler), &detail::Slots::tell<2, F, PlaybackStatus, aura_playback_status_t>);
    return *this;
  }

 private:
  friend class SchedulerView;

  aura_playback_desc_t desc_ = detail::defaults(aura_playback_desc_init);
  detail::Slots slots_;
};

struct ReplayInfo {
  explicit ReplayInfo(const aura_replay_info_t& raw) noexcept
      : first_tick(raw.first_tick),
        ticks(raw.ticks),
        commands(raw.commands),
        seed(raw.seed),
        fixed_dt(raw.fixed_dt),
        length(raw.seconds),
        version(raw.version),
        complete(raw.complete != 0),
        has_hashes(raw.has_hashes != 0),
        has_system_hashes(raw.has_system_hashes != 0),
        players(raw.players),
        input_size(raw.input_size) {}

  std::uint64_t first_tick, ticks, commands, seed;
  Seconds fixed_dt, length;
  std::uint32_t version;
  bool complete, has_hashes, has_system_hashes;
  /// Those of the rollback that recorded it. Both are 0 if there was none.
  std::uint32_t players, input_size;
};

class ReplayView : public View<aura_replay_t> {
 public:
  using View::View;

  Result<ReplayInfo> info() const {
    return detail::get_sized<ReplayInfo, aura_replay_info_t>(aura_replay_info, handle_);
  }
  Result<std::string> build() const { return detail::get_buffer(aura_replay_build, handle_); }
  Result<std::vector<std::byte>> metadata() const {
    return detail::get_buffer<std::vector<std::byte>>(aura_replay_metadata, handle_);
  }
};

/// A recording that has been opened and checked. Play it with `SchedulerView::start_playback`.
class Replay : public Owner<ReplayView, detail::Fn<aura_replay_destroy>> {
 public:
  using Owner::Owner;

  static Result<Replay> open(std::string_view path) { return detail::create<Replay>(aura_replay_open, path); }
  static Result<Replay> from_bytes(Bytes bytes) {
    return detail::create<Replay>(aura_replay_from_bytes, bytes.data, bytes.size);
  }
};

}  // namespace aura
