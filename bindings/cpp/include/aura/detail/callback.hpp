// Helpers for the callbacks that C calls. They catch every exception, because none may unwind into the library.
#pragma once

#include <memory>

#include "call.hpp"

namespace aura::detail {

template <class T>
constexpr bool is_outcome = std::is_base_of_v<Outcome, T>;

template <class Void, template <class> class Expression, class T>
struct Detect : std::false_type {};
template <template <class> class Expression, class T>
struct Detect<std::void_t<Expression<T>>, Expression, T> : std::true_type {};
template <template <class> class Expression, class T>
constexpr bool has = Detect<void, Expression, T>::value;

inline aura_status_t fail(Code code, const char* message) noexcept {
  aura_set_error(message);
  return static_cast<aura_status_t>(code);
}

/// Runs a callback, and turns what it returns or throws into a status.
template <class Body>
aura_status_t guard(Body&& body) noexcept {
  using Returned = std::decay_t<decltype(body())>;
#if AURA_CPP_EXCEPTIONS
  try {
#endif
    if constexpr (std::is_void_v<Returned>) {
      body();
      return AURA_OK;
    } else if constexpr (std::is_same_v<Returned, Error>) {
      const Error error = body();
      return fail(error.code(), error.what());
    } else {
      static_assert(is_outcome<Returned>, "this callback must return void, an aura::Result or an aura::Error");
      const Returned result = body();
      return result.ok() ? AURA_OK : fail(result.code(), result.message());
    }
#if AURA_CPP_EXCEPTIONS
  } catch (const Error& error) {
    return fail(error.code(), error.what());
  } catch (const std::exception& error) {
    return fail(Code::callback, error.what());
  } catch (...) {
    return fail(Code::callback, "the callback threw something that is not a std::exception");
  }
#endif
}

/// Like `guard`, for a callback that returns a `T` or a `Result<T>`. It writes `out` only on success.
template <class T, class Body>
aura_status_t guard_into(T& out, Body&& body) noexcept {
  using Returned = std::decay_t<decltype(body())>;
  if constexpr (is_outcome<Returned>) {
    return detail::guard([&] {
      Returned result = body();
      if (result.ok()) out = static_cast<T>(result.value());
      return result;
    });
  } else {
    return detail::guard([&] { out = static_cast<T>(body()); });
  }
}

/// Like `guard_into`, but the callback may also return no value. A value must be exactly a `T`, so that a bool returned
/// by mistake does not compile.
template <class T, class Body>
aura_status_t guard_maybe_into(T& out, Body&& body) noexcept {
  using Returned = std::decay_t<decltype(body())>;
  if constexpr (std::is_same_v<Returned, T> || std::is_same_v<Returned, Result<T>>) {
    return detail::guard_into(out, body);
  } else {
    return detail::guard(body);
  }
}

/// Prints a failure to stderr, for cases in which there is no error handler to pass it to.
inline void complain(const char* source, aura_status_t status) noexcept {
  if (status != AURA_OK) std::fprintf(stderr, "aura: %s failed: %s\n", source, aura_last_error());
}

/// Calls `callback(argument)`, or `callback()` if it takes no parameter.
template <class F, class Argument>
decltype(auto) apply(F& callback, const Argument& argument) {
  if constexpr (std::is_invocable_v<F&, const Argument&> || !std::is_invocable_v<F&>) {
    return callback(argument);
  } else {
    return callback();
  }
}

/// The function that C calls for a callback with one parameter. It wraps the C struct `Raw` in a `Shown`.
template <class F, class Shown, class Raw>
aura_status_t show(void* user, const Raw* raw) noexcept {
  return detail::guard([&] { return detail::apply(*static_cast<F*>(user), Shown(*raw)); });
}

/// The function that C calls for a callback with no parameter.
template <class F>
aura_status_t run(void* user) noexcept {
  return detail::guard(*static_cast<F*>(user));
}

template <class F>
void release(void* user) noexcept {
  delete static_cast<F*>(user);
}

template <class F>
bool is_null(const F& callback) noexcept {
  if constexpr (std::is_constructible_v<bool, const F&> && std::is_assignable_v<F&, std::nullptr_t>) {
    return !static_cast<bool>(callback);
  } else {
    return false;
  }
}

inline Error null_callback() {
  return Error(Code::invalid_argument, "the callback is null; pass one that can be called");
}

/// Moves `state` to the heap and calls `add(user, release)`. The library owns it on success; on failure it is freed
/// here.
template <class F, class Add>
auto adopt(F state, Add&& add) -> decltype(add(nullptr, nullptr)) {
  if (detail::is_null(state)) return null_callback();
  auto box = std::make_unique<F>(std::move(state));
  auto result = add(static_cast<void*>(box.get()), &release<F>);
  if (result.ok()) static_cast<void>(box.release());
  return result;
}

/// Passes `visitor` to a C function whose last parameters are `visit, user`.
template <class Shown, class Raw, class F, class Function, class... Arguments>
Result<> visit(F& visitor, Function function, Arguments... arguments) {
  if (detail::is_null(visitor)) return null_callback();
  auto forward = [&](const Shown& shown) { return detail::apply(visitor, shown); };
  return detail::call(function, arguments..., &show<decltype(forward), Shown, Raw>, static_cast<void*>(&forward));
}

/// Like `visit`, for a C visitor that returns no status. The visitor's first failure is kept and returned at the end.
template <class Shown, class Raw, class F, class Function, class Handle>
Result<> visit_unfailing(F& visitor, Function function, Handle handle) {
  if (detail::is_null(visitor)) return null_callback();
  Result<> visited;
  auto forward = [&](const Raw* raw) {
    if (visited) visited = to_result(detail::guard([&] { return detail::apply(visitor, Shown(*raw)); }));
  };
  void (*const each)(void*, const Raw*) = [](void* user, const Raw* raw) noexcept {
    (*static_cast<decltype(forward)*>(user))(raw);
  };
  Result<> listed = detail::call(function, handle, each, static_cast<void*>(&forward));
  return listed ? visited : listed;
}

/// `object_of` follows a pointer or a smart pointer, and returns anything else as it is.
template <class T>
using Dereferenced = decltype(*std::declval<T&>());
template <class T>
auto& object_of(T& held) noexcept {
  if constexpr (has<Dereferenced, T>) {
    return *held;
  } else {
    return held;
  }
}
template <class T>
using ObjectOf = std::remove_reference_t<decltype(detail::object_of(std::declval<T&>()))>;

}  // namespace aura::detail
