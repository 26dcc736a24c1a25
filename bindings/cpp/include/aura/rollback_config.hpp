// What a rollback starts with, the parts of its state, and what it tells the host. aura.h explains each field.
#pragma once

#include "detail/payload.hpp"
#include "detail/slots.hpp"
#include "peer.hpp"

namespace aura {

/// Ties an effect's number to the type of its payload: `constexpr EffectKind<Position> explosion{1};`. Use
/// `EffectKind<>` for an effect that has no payload.
template <class T = void>
struct EffectKind {
  std::uint32_t number;
};

enum class EffectStage : std::uint32_t {
  fired = AURA_EFFECT_FIRED,
  confirmed = AURA_EFFECT_CONFIRMED,
  cancelled = AURA_EFFECT_CANCELLED,
};

/// Something that a tick wants seen or heard once. The payload is valid until the handler returns.
struct Effect {
  explicit Effect(const aura_effect_t& raw) noexcept
      : stage(static_cast<EffectStage>(raw.stage)),
        kind(raw.kind),
        key(raw.key),
        tick(raw.tick),
        payload{raw.payload, raw.payload_size} {}

  template <class T>
  bool is(EffectKind<T> wanted) const noexcept {
    return kind == wanted.number;
  }

  /// Returns a copy of the payload, or `Code::invalid_argument` if the effect's kind or size does not match `wanted`.
  template <class T>
  Result<T> as(EffectKind<T> wanted) const {
    return detail::payload_as<T>("effect", kind, wanted.number, payload);
  }

  EffectStage stage;
  std::uint32_t kind;
  std::uint64_t key, tick;
  Bytes payload;
};

/// The first tick whose result differed. A string is empty if it is not known, and is valid until the handler returns.
struct Desync {
  explicit Desync(const aura_desync_t& raw) noexcept
      : tick(raw.tick), state(raw.state), system(raw.system), other_system(raw.other_system), text(raw.text) {}

  std::uint64_t tick;
  std::string_view state, system, other_system, text;
};

/// The input that a predictor is asked for. The player's latest real input is `age` ticks older.
struct Prediction {
  explicit Prediction(const aura_prediction_t& raw) noexcept : player(raw.player), age(raw.age), tick(raw.tick) {}

  std::uint32_t player, age;
  std::uint64_t tick;
};

class RollbackConfig {
 public:
  RollbackConfig& players(std::uint32_t count) {
    desc_.players = count;
    return *this;
  }
  /// Takes a bit for each player whose input comes from this machine.
  RollbackConfig& local_players(std::uint32_t bits) {
    desc_.local_players = bits;
    return *this;
  }
  /// Sets the input's size to that of `Input`. Inputs are compared as bytes, so give the type no padding.
  template <class Input>
  RollbackConfig& input() {
    return input_size(static_cast<std::uint32_t>(detail::payload_size<Input>()));
  }
  RollbackConfig& input_size(std::uint32_t bytes) {
    desc_.input_size = bytes;
    return *this;
  }
  RollbackConfig& window(std::uint32_t ticks) {
    desc_.window = ticks;
    return *this;
  }
  RollbackConfig& input_delay(std::uint32_t ticks) {
    desc_.input_delay = ticks;
    return *this;
  }
  /// Turns the sync test on: each frame rewinds this many ticks, and compares each rerun with the tick's first run.
  RollbackConfig& check_distance(std::uint32_t ticks) {
    desc_.check_distance = ticks;
    return *this;
  }
  RollbackConfig& hash_systems(bool on = true) {
    detail::set_flag(desc_.flags, AURA_ROLLBACK_HASH_SYSTEMS, on);
    return *this;
  }
  /// Takes a number that all the peers of one match share, and no other match has.
  RollbackConfig& match_id(std::uint64_t number) {
    desc_.match_id = number;
    return *this;
  }
  /// A peer that is silent for this long counts as quiet.
  RollbackConfig& quiet(Seconds silence) {
    desc_.quiet_seconds = silence.count();
    return *this;
  }
  /// A peer that is silent for this long has timed out, but its players stay in the game.
  RollbackConfig& timeout(Seconds silence) {
    desc_.timeout_seconds = silence.count();
    return *this;
  }

  /// Calls `handler(const Effect&)` after FIXED, for each effect that has been fired, confirmed or cancelled.
  template <class F>
  RollbackConfig& on_effect(F handler) {
    desc_.on_effect = slots_.set<0>(std::move(handler), &detail::Slots::tell<0, F, Effect, aura_effect_t>);
    return *this;
  }
  /// Calls `handler(const Desync&)` once, for the first tick that differs.
  template <class F>
  RollbackConfig& on_desync(F handler) {
    desc_.on_desync = slots_.set<1>(std::move(handler), &detail::Slots::tell<1, F, Desync, aura_desync_t>);
    return *this;
  }
  /// Calls `handler(const PeerEvent&)` after FIXED, when a peer connects, goes quiet, comes back, times out or fails.
  template <class F>
  RollbackConfig& on_peer(F handler) {
    desc_.on_peer = slots_.set<3>(std::move(handler), &detail::Slots::tell<3, F, PeerEvent, aura_peer_event_t>);
    return *this;
  }
  /// Calls `guess(const Prediction&, Input&)` for each missing input, which starts as that player's latest real one.
  template <class Input, class F>
  RollbackConfig& predict(F guess) {
    const aura_predict_fn ask = [](void* user, const aura_prediction_t* asked, void* bytes, std::size_t size) noexcept {
      if (size != detail::payload_size<Input>()) {
        return detail::fail(Code::invalid_argument, "the predictor's type does not have input_size bytes");
      }
      Input guessed{};
      std::memcpy(std::addressof(guessed), bytes, sizeof guessed);
      const aura_status_t status =
          detail::guard([&] { return detail::Slots::get<2, F>(user)(Prediction(*asked), guessed); });
      std::memcpy(bytes, std::addressof(guessed), sizeof guessed);
      return status;
    };
    desc_.predict = slots_.set<2>(std::move(guess), ask);
    return *this;
  }

 private:
  friend class Rollback;

  aura_rollback_desc_t desc_ = detail::defaults(aura_rollback_desc_init);
  detail::Slots slots_;
};

/// Where a part's save callback writes its bytes. If they do not fit, the callback is called again with more room.
class StateWriter {
 public:
  StateWriter(const StateWriter&) = delete;
  StateWriter& operator=(const StateWriter&) = delete;

  template <class T>
  void write(const T& value) noexcept {
    write(detail::bytes_of(value));
  }
  void write(Bytes bytes) noexcept {
    if (bytes.size > 0 && size_ <= capacity_ && bytes.size <= capacity_ - size_) {
      std::memcpy(buffer_ + size_, bytes.data, bytes.size);
    }
    size_ = bytes.size > SIZE_MAX - size_ ? SIZE_MAX : size_ + bytes.size;
  }

 private:
  friend class RollbackStateConfig;
  StateWriter(void* buffer, std::size_t capacity) noexcept
      : buffer_(static_cast<std::byte*>(buffer)), capacity_(capacity) {}

  std::byte* buffer_;
  std::size_t capacity_, size_ = 0;
};

/// A part of the game's state. Give it `memory` or `callbacks`.
class RollbackStateConfig {
 public:
  /// The name must be unique in the rollback. A desync report names the part by it.
  explicit RollbackStateConfig(std::string_view name) : name_(name) {}

  /// Aura copies and overwrites `object` until the rollback ends. Its padding is hashed too, so zero it.
  template <class T>
  RollbackStateConfig& memory(T& object) {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::is_const_v<T>,
                  "plain state must be trivially copyable, and neither const nor a pointer");
    return memory(std::addressof(object), sizeof object);
  }
  RollbackStateConfig& memory(void* data, std::size_t size) {
    desc_.memory = data;
    desc_.size = size;
    return *this;
  }

  /// Calls `save(StateWriter&)` after each tick, and `load(Bytes)` with what it wrote for each rewind.
  template <class Save, class Load>
  RollbackStateConfig& callbacks(Save save, Load load) {
    const aura_rollback_save_fn write = [](void* user, void* buffer, std::size_t capacity, std::size_t* size) noexcept {
      StateWriter writer(buffer, capacity);
      const aura_status_t status = detail::guard([&] { return detail::Slots::get<1, Save>(user)(writer); });
      if (status != AURA_OK) return status;
      *size = writer.size_;
      return static_cast<aura_status_t>(*size > capacity ? Code::buffer_too_small : Code::ok);
    };
    const aura_rollback_load_fn read = [](void* user, const void* data, std::size_t size) noexcept {
      return detail::guard([&] { return detail::Slots::get<2, Load>(user)(Bytes{data, size}); });
    };
    desc_.save = slots_.set<1>(std::move(save), write);
    desc_.load = slots_.set<2>(std::move(load), read);
    return *this;
  }

  /// Calls `of_state()` in place of hashing the bytes, for a part that holds pointers. It returns a hash, or a Result of
  /// one.
  template <class F>
  RollbackStateConfig& hash(F of_state) {
    desc_.hash = slots_.set<0>(std::move(of_state), &detail::hash_state<F>);
    return *this;
  }

 private:
  friend class RollbackView;

  aura_rollback_state_desc_t desc_ = detail::defaults(aura_rollback_state_desc_init);
  std::string name_;
  detail::Slots slots_;
};

struct RollbackStats {
  explicit RollbackStats(const aura_rollback_stats_t& raw) noexcept
      : confirmed_ticks(raw.confirmed_ticks),
        local_input_ticks(raw.local_input_ticks),
        predicted_ticks(raw.predicted_ticks),
        rollbacks(raw.rollbacks),
        resimulated_ticks(raw.resimulated_ticks),
        last_depth(raw.last_depth),
        stalled_frames(raw.stalled_frames) {}

  std::uint64_t confirmed_ticks, local_input_ticks, predicted_ticks;
  std::uint64_t rollbacks, resimulated_ticks, last_depth, stalled_frames;
};

}  // namespace aura
