// A rollback runs a scheduler's ticks on predicted input, and runs them again when the real input turns out to differ.
#pragma once

#include "rollback_config.hpp"
#include "scheduler.hpp"

namespace aura {

class RollbackView : public View<aura_rollback_t> {
 public:
  using View::View;

  /// Registers `object` as plain memory. It must outlive the rollback. Parts may be added until the first tick.
  template <class T>
  Result<> add_state(std::string_view name, T& object) const {
    return add_state(RollbackStateConfig(name).memory(object));
  }
  Result<> add_state(const RollbackStateConfig& config) const {
    if (Result<> text = detail::whole(config.name_); !text) return text;
    aura_rollback_state_desc_t desc = config.desc_;
    desc.name = config.name_.c_str();
    return config.slots_.lend(desc, [rollback = handle_](const aura_rollback_state_desc_t* lent) {
      return detail::call(aura_rollback_add_state, rollback, lent);
    });
  }

  /// Sets what a local player holds, from the next tick to begin plus `input_delay`. Pass your input type, or Bytes.
  template <class Input>
  Result<> set_input(std::uint32_t player, const Input& held) const {
    const Bytes bytes = detail::bytes_of(held);
    return detail::call(aura_rollback_set_input, handle_, player, bytes.data, bytes.size);
  }
  /// In a tick, returns a player's input for it, real or predicted.
  template <class Input>
  Result<Input> input(std::uint32_t player) const {
    return read<Input>(aura_rollback_input, handle_, player);
  }
  /// Copies the input to `out` instead, for an `input_size` that is known only at run time.
  Result<> input(std::uint32_t player, void* out, std::size_t size) const {
    return detail::call(aura_rollback_input, handle_, player, out, size);
  }
  /// Returns a local player's input for a tick below `local_input_ticks`, to send it.
  template <class Input>
  Result<Input> local_input(std::uint32_t player, std::uint64_t tick) const {
    return read<Input>(aura_rollback_local_input, handle_, player, tick);
  }
  Result<> local_input(std::uint32_t player, std::uint64_t tick, void* out, std::size_t size) const {
    return detail::call(aura_rollback_local_input, handle_, player, tick, out, size);
  }
  /// Gives a remote player's real input for a tick, in any order. Pass your input type, or Bytes.
  template <class Input>
  Result<> confirm_input(std::uint32_t player, std::uint64_t tick, const Input& real) const {
    const Bytes bytes = detail::bytes_of(real);
    return detail::call(aura_rollback_confirm_input, handle_, player, tick, bytes.data, bytes.size);
  }
  Result<> drop_player(std::uint32_t player, std::uint64_t tick) const {
    return detail::call(aura_rollback_drop_player, handle_, player, tick);
  }

  /// Adds a command of this local player's, which is delayed as their input is.
  template <class T>
  Result<> push_command(std::uint32_t player, CommandKind<T> kind, const detail::Exactly<T>& payload) const {
    return push_command(player, kind.number, detail::bytes_of(payload));
  }
  Result<> push_command(std::uint32_t player, CommandKind<> kind) const {
    return push_command(player, kind.number, Bytes{});
  }
  Result<> push_command(std::uint32_t player, std::uint32_t kind, Bytes payload) const {
    return detail::call(aura_rollback_push_command, handle_, player, kind, payload.data, payload.size);
  }
  /// Calls `visit(const Command&)` with each of a local player's commands for a tick below `local_input_ticks`.
  template <class F>
  Result<> local_commands(std::uint32_t player, std::uint64_t tick, F&& visit) const {
    return detail::visit<Command, aura_command_t>(visit, aura_rollback_local_commands, handle_, player, tick);
  }
  /// Gives one of a remote player's commands, as it came over the network. Give it before their input for that tick.
  Result<> confirm_command(std::uint32_t player, std::uint64_t tick, std::uint32_t kind, Bytes payload) const {
    return detail::call(aura_rollback_confirm_command, handle_, player, tick, kind, payload.data, payload.size);
  }

  /// In a tick, makes an effect. It is fired once however often the tick runs, and later confirmed or cancelled.
  template <class T>
  Result<> effect(EffectKind<T> kind, std::uint64_t key, const detail::Exactly<T>& payload) const {
    return effect(kind.number, key, detail::bytes_of(payload));
  }
  Result<> effect(EffectKind<> kind, std::uint64_t key = 0) const { return effect(kind.number, key, Bytes{}); }
  Result<> effect(std::uint32_t kind, std::uint64_t key, Bytes payload) const {
    return detail::call(aura_rollback_effect, handle_, kind, key, payload.data, payload.size);
  }

  /// Returns the confirmed state with its tick, for a late joiner or as a server's correction.
  Result<std::vector<std::byte>> export_state() const {
    return detail::get_buffer<std::vector<std::byte>>(aura_rollback_export_state, handle_);
  }
  /// Imports a state that has no tick timers.
  Result<> import_state(Bytes state) const {
    return detail::call(aura_rollback_import_state, handle_, state.data, state.size, nullptr, nullptr);
  }
  /// Calls `timer(std::string_view name, Id)` for each tick timer in the state. It returns what that timer is to run, such
  /// as a std::function, or a Result of that. An error or a null function ends the import, and nothing changes.
  template <class F>
  Result<> import_state(Bytes state, F&& timer) const {
    if (detail::is_null(timer)) return detail::null_callback();
    auto supply = [&](const char* name, Id id, aura_timer_callback_t& out) -> Result<> {
      auto supplied = timer(std::string_view(name), id);
      if constexpr (detail::is_outcome<decltype(supplied)>) {
        return supplied.ok() ? hand_over(std::move(*supplied), out) : supplied.error();
      } else {
        return hand_over(std::move(supplied), out);
      }
    };
    const aura_import_timer_fn ask = [](void* user, const char* name, Id id, aura_timer_callback_t* out) noexcept {
      return detail::guard([&] { return (*static_cast<decltype(supply)*>(user))(name, id, *out); });
    };
    return detail::call(aura_rollback_import_state, handle_, state.data, state.size, ask, static_cast<void*>(&supply));
  }

  /// Adds another machine. `players` has a bit for each player there, and is 0 for a spectator.
  Result<Registration> add_peer(std::uint32_t players) const {
    return detail::enrol<aura_rollback_remove_peer>(aura_rollback_add_peer, handle_, players);
  }
  Result<> remove_peer(Id peer) const { return detail::call(aura_rollback_remove_peer, handle_, peer); }
  /// Writes the next packet for a peer, and returns its size. After each frame, call it until that is 0.
  Result<std::size_t> next_packet(Id peer, void* buffer, std::size_t capacity) const {
    return detail::get<std::size_t>(aura_rollback_next_packet, handle_, peer, buffer, capacity);
  }
  /// After each frame, calls `send(Bytes)` with each packet for a peer. If `send` returns an error, this stops with it.
  template <class F>
  Result<> send_packets(Id peer, F&& send) const {
    if (detail::is_null(send)) return detail::null_callback();
    const RollbackView view = *this;
    std::byte packet[max_packet_size];
    for (;;) {
      const Result<std::size_t> size = view.next_packet(peer, packet, sizeof packet);
      if (!size) return size.error();
      if (*size == 0) return {};
      if constexpr (detail::is_outcome<decltype(send(Bytes{}))>) {
        if (auto sent = send(Bytes{packet, *size}); !sent) return sent.error();
      } else {
        send(Bytes{packet, *size});
      }
    }
  }
  /// Takes a packet from a peer. One that is damaged or foreign gives an error and changes nothing.
  Result<> receive(Id peer, Bytes packet) const {
    return detail::call(aura_rollback_receive, handle_, peer, packet.data, packet.size);
  }
  Result<PeerStats> peer_stats(Id peer) const {
    return detail::get_sized<PeerStats, aura_peer_stats_t>(aura_rollback_peer_stats, handle_, peer);
  }

  Result<RollbackStats> stats() const {
    return detail::get_sized<RollbackStats, aura_rollback_stats_t>(aura_rollback_stats, handle_);
  }

 private:
  template <class Input, class Function, class... Arguments>
  static Result<Input> read(Function function, Arguments... arguments) {
    Input value{};
    void* const out = std::addressof(value);
    if (Result<> done = detail::call(function, arguments..., out, detail::payload_size<Input>()); !done) {
      return done.error();
    }
    return value;
  }

  template <class F>
  static Result<> hand_over(F callback, aura_timer_callback_t& out) {
    return detail::adopt(std::move(callback), [&](void* user, aura_release_fn free_user) {
      out = {&detail::show<F, Frame, aura_frame_context_t>, user, free_user};
      return Result<>();
    });
  }
};

/// A scheduler has one rollback at a time. The two may be destroyed in either order.
class Rollback : public Owner<RollbackView, detail::Fn<aura_rollback_destroy>> {
 public:
  using Owner::Owner;

  static Result<Rollback> create(SchedulerView scheduler, const RollbackConfig& config = {}) {
    return config.slots_.lend(config.desc_, [&](const aura_rollback_desc_t* desc) {
      return detail::create<Rollback>(aura_rollback_create, scheduler.raw(), desc);
    });
  }
};

}  // namespace aura
