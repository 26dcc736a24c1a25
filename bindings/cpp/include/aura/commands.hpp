// Commands carry input into the simulation. Each waits for its tick, and is delivered exactly once.
#pragma once

#include "detail/payload.hpp"
#include "handle.hpp"

namespace aura {

/// Ties a command's number to the type of its payload: `constexpr CommandKind<Move> move{1};`. Use `CommandKind<>` for
/// a command that has no payload.
template <class T = void>
struct CommandKind {
  std::uint32_t number;
};

/// One command, as `take` passes it to your callback. The payload is valid until the callback returns.
struct Command {
  explicit Command(const aura_command_t& raw) noexcept
      : kind(raw.kind), tick(raw.tick), payload{raw.payload, raw.payload_size} {
    if (raw.player != AURA_NO_PLAYER) player = raw.player;
  }

  template <class T>
  bool is(CommandKind<T> wanted) const noexcept {
    return kind == wanted.number;
  }

  /// Returns a copy of the payload, or `Code::invalid_argument` if the command's kind or size does not match `wanted`.
  template <class T>
  Result<T> as(CommandKind<T> wanted) const {
    return detail::payload_as<T>("command", kind, wanted.number, payload);
  }

  std::uint32_t kind;
  std::uint64_t tick;
  Bytes payload;
  /// Under a rollback, the player whose command it is. The simulation's own commands have none.
  std::optional<std::uint32_t> player;
};

class CommandsView : public View<aura_commands_t> {
 public:
  using View::View;

  template <class T>
  Result<> push(CommandKind<T> kind, const detail::Exactly<T>& payload) const {
    return push(kind.number, Bytes{std::addressof(payload), detail::payload_size<T>()});
  }
  Result<> push(CommandKind<> kind) const { return push(kind.number, Bytes{}); }
  Result<> push(std::uint32_t kind, Bytes payload) const {
    return detail::call(aura_commands_push, handle_, kind, payload.data, payload.size);
  }

  template <class T>
  Result<> push_at(std::uint64_t tick, CommandKind<T> kind, const detail::Exactly<T>& payload) const {
    return push_at(tick, kind.number, Bytes{std::addressof(payload), detail::payload_size<T>()});
  }
  Result<> push_at(std::uint64_t tick, CommandKind<> kind) const { return push_at(tick, kind.number, Bytes{}); }
  Result<> push_at(std::uint64_t tick, std::uint32_t kind, Bytes payload) const {
    return detail::call(aura_commands_push_at, handle_, tick, kind, payload.data, payload.size);
  }

  /// Adds a command of the simulation's own, from any thread. A tick takes such commands in the order of their keys.
  template <class T>
  Result<> push_keyed(std::uint64_t key, CommandKind<T> kind, const detail::Exactly<T>& payload) const {
    return push_keyed(key, kind.number, Bytes{std::addressof(payload), detail::payload_size<T>()});
  }
  Result<> push_keyed(std::uint64_t key, CommandKind<> kind) const { return push_keyed(key, kind.number, Bytes{}); }
  Result<> push_keyed(std::uint64_t key, std::uint32_t kind, Bytes payload) const {
    return detail::call(aura_commands_push_keyed, handle_, key, kind, payload.data, payload.size);
  }

  /// Removes every command that is due at or before `tick`, and calls `visit(const Command&)` with each in push order.
  template <class F>
  Result<> take(std::uint64_t tick, F&& visit) const {
    return detail::visit<Command, aura_command_t>(visit, aura_commands_take, handle_, tick);
  }

  Result<> clear() const { return detail::call(aura_commands_clear, handle_); }
  Result<std::uint64_t> pending() const { return detail::get<std::uint64_t>(aura_commands_pending, handle_); }
  Result<> set_next_tick(std::uint64_t tick) const { return detail::call(aura_commands_set_next_tick, handle_, tick); }
};

class Commands : public Owner<CommandsView, detail::Fn<aura_commands_destroy>> {
 public:
  using Owner::Owner;

  static Result<Commands> create() { return detail::create<Commands>(aura_commands_create); }
};

}  // namespace aura
