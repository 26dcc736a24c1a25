// How C handles look in C++: an owner destroys its object, a view does not, and a registration can remove a callback.
#pragma once

#include "detail/callback.hpp"

namespace aura {

/// A copyable handle that owns nothing. Once its object is gone, every call gives `Code::invalid_handle`.
template <class T>
class View {
 public:
  using Raw = T*;

  View() noexcept = default;
  explicit View(Raw handle) noexcept : handle_(handle) {}

  /// Returns the handle, for use with the C API.
  Raw raw() const noexcept { return handle_; }

 protected:
  /// Borrows a part of this object. On failure it returns a null view, whose calls give `Code::invalid_handle`.
  template <class Part>
  Part part(aura_status_t (*borrow)(Raw, typename Part::Raw*)) const noexcept {
    typename Part::Raw borrowed = nullptr;
    borrow(handle_, &borrowed);
    return Part(borrowed);
  }

  Raw handle_ = nullptr;
};

/// A move-only view that destroys its object. You may destroy an owner on any thread and from any callback, even one of
/// the object's own.
template <class V, class Destroy>
class Owner : public V {
 public:
  Owner() noexcept = default;
  /// Takes over a handle that the C API created.
  explicit Owner(typename V::Raw handle) noexcept : V(handle), owns_(handle != nullptr) {}
  Owner(Owner&& other) noexcept : Owner(other.release()) {}
  Owner& operator=(Owner&& other) noexcept {
    const typename V::Raw incoming = other.release();
    const Owner outgoing(release());
    this->handle_ = incoming;
    owns_ = incoming != nullptr;
    return *this;
  }
  ~Owner() {
    if (std::exchange(owns_, false)) detail::complain("a destructor's clean-up", Destroy()(this->handle_));
  }

  /// Whether it owns an object.
  explicit operator bool() const noexcept { return owns_; }
  V view() const noexcept { return *this; }

  /// Destroys the object now, and returns any failure of its clean-up. The destructor can only print such a failure.
  Result<> destroy() {
    // Keep the handle, because clean-up callbacks may still use this owner. That is safe: handles are never reused.
    return std::exchange(owns_, false) ? to_result(Destroy()(this->handle_)) : Result<>();
  }

  /// Gives up ownership and returns the handle. The caller must destroy it.
  [[nodiscard]] typename V::Raw release() noexcept {
    const typename V::Raw handle = std::exchange(this->handle_, nullptr);
    return std::exchange(owns_, false) ? handle : nullptr;
  }

 private:
  bool owns_ = false;
};

class Scoped;
namespace detail {
struct Registrar;
}

/// Identifies a system, group, timer, queue, job, task, listener, sink, disposer, migration or peer that you added.
/// Destroying a Registration does not remove what it identifies; use `remove()` or `scoped()` for that.
class Registration {
 public:
  Registration() noexcept = default;

  Id id() const noexcept { return id_; }
  operator Id() const noexcept { return id_; }

  Result<> remove() const {
    if (!remove_) return Error(Code::not_found, "this registration is empty; use one that a call returned");
    return to_result(remove_(owner_, id_));
  }

  /// Returns an object that calls `remove()` when it is destroyed.
  Scoped scoped() const noexcept;

 private:
  friend class Scoped;
  friend struct detail::Registrar;

  void* owner_ = nullptr;
  Id id_ = 0;
  aura_status_t (*remove_)(void*, Id) = nullptr;
};

/// Removes a registration when it is destroyed. It is harmless if the registration, or the object that it was added to,
/// is already gone by then.
class [[nodiscard]] Scoped {
 public:
  Scoped() noexcept = default;
  explicit Scoped(Registration registration) noexcept : held_(registration) {}
  Scoped(Scoped&& other) noexcept : held_(other.release()) {}
  Scoped& operator=(Scoped&& other) noexcept {
    const Scoped outgoing(std::exchange(held_, other.release()));
    return *this;
  }
  ~Scoped() { detail::complain("removing a scoped registration", end(release())); }

  Id id() const noexcept { return held_.id(); }

  /// Removes the registration now, and succeeds if it is already gone. After `Code::busy`, or a rollback's
  /// `Code::lifecycle`, you can try again.
  Result<> reset() {
    const Registration registration = release();
    const aura_status_t status = end(registration);
    // A refused call runs no callback, so nothing can have deleted this object.
    if (status == AURA_ERR_BUSY || status == AURA_ERR_LIFECYCLE) held_ = registration;
    return to_result(status);
  }

  /// Returns the registration without removing it, and leaves this object empty.
  Registration release() noexcept { return std::exchange(held_, Registration()); }

 private:
  static aura_status_t end(Registration registration) noexcept {
    if (!registration.remove_) return AURA_OK;
    const aura_status_t status = registration.remove_(registration.owner_, registration.id_);
    const bool gone = status == AURA_ERR_NOT_FOUND || status == AURA_ERR_INVALID_HANDLE || status == AURA_ERR_DISPOSED;
    return gone ? AURA_OK : status;
  }

  Registration held_;
};

inline Scoped Registration::scoped() const noexcept { return Scoped(*this); }

namespace detail {

/// Wraps a C function in a type, so that it can be passed as a type argument to a template.
template <auto Function>
struct Fn {
  template <class... Arguments>
  aura_status_t operator()(Arguments... arguments) const noexcept {
    return Function(arguments...);
  }
};

template <class O, class Function, class... Arguments>
Result<O> create(Function function, Arguments... arguments) {
  return detail::get<O, typename O::Raw>(function, arguments...);
}

struct Registrar {
  /// `Remove` is the C call that removes `id` from `owner`.
  template <auto Remove, class T>
  static Registration make(T* owner, Id id) noexcept {
    Registration made;
    made.owner_ = owner;
    made.id_ = id;
    made.remove_ = [](void* from, Id which) { return Remove(static_cast<T*>(from), which); };
    return made;
  }
};

template <auto Remove, class Function, class T, class... Arguments>
Result<Registration> enrol(Function function, T* owner, Arguments... arguments) {
  const Result<Id> id = detail::get<Id>(function, owner, arguments...);
  if (!id) return id.error();
  return Registrar::make<Remove>(owner, *id);
}

/// Registers `callback` through a C function whose last parameters are `run, user, release, out`.
template <auto Remove, class F, class Function, class T, class... Arguments>
Result<Registration> add(F callback, Function function, T* owner, Arguments... arguments) {
  return detail::adopt(std::move(callback), [&](void* user, aura_release_fn free_user) {
    return detail::enrol<Remove>(function, owner, arguments..., user, free_user);
  });
}

/// Registers `callback` through a C function that takes a descriptor with the fields `user` and `release`.
template <auto Remove, class F, class Function, class T, class Desc>
Result<Registration> add_described(F callback, Function function, T* owner, Desc desc) {
  return detail::adopt(std::move(callback), [&](void* user, aura_release_fn free_user) {
    desc.user = user;
    desc.release = free_user;
    return detail::enrol<Remove>(function, owner, &desc);
  });
}

}  // namespace detail

}  // namespace aura
