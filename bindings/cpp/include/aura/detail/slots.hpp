// Holds the callbacks of a config together, because a C descriptor has only one `user` pointer for all of them.
#pragma once

#include <array>

#include "callback.hpp"

namespace aura::detail {

/// Copies of a Slots share the same callbacks, so a config can be copied even if its callbacks are move-only.
class Slots {
 public:
  /// Stores `callback` in slot `I`. Returns `function` to put in the descriptor, or null if the callback is null.
  template <std::size_t I, class F, class Function>
  Function set(F callback, Function function) {
    if (detail::is_null(callback)) function = nullptr;
    std::get<I>(held_) = std::make_shared<F>(std::move(callback));
    return function;
  }

  template <std::size_t I, class F>
  static F* find(void* user) noexcept {
    return static_cast<F*>(std::get<I>(static_cast<Slots*>(user)->held_).get());
  }
  template <std::size_t I, class F>
  static F& get(void* user) noexcept {
    return *find<I, F>(user);
  }

  /// The function that C calls for a handler or hook. These return no status, so a failure is printed to stderr.
  template <std::size_t I, class F, class Shown, class Raw>
  static void tell(void* user, const Raw* raw) noexcept {
    complain("a handler or hook", show<F, Shown>(find<I, F>(user), raw));
  }

  /// Calls `use(&desc)`, with a copy of these slots as the descriptor's `user`.
  template <class Desc, class Use>
  auto lend(Desc desc, Use&& use) const {
    return detail::adopt(*this, [&](void* user, aura_release_fn free_user) {
      desc.user = user;
      desc.release = free_user;
      return use(&desc);
    });
  }

 private:
  std::array<std::shared_ptr<void>, 4> held_;
};

/// The function that C calls for a hash callback, which is kept in slot 0.
template <class F>
aura_status_t hash_state(void* user, std::uint64_t* out) noexcept {
  return detail::guard_into(*out, Slots::get<0, F>(user));
}

}  // namespace aura::detail
