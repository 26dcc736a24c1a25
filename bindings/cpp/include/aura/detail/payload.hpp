// Reads the bytes of a command's or an event's payload as a trivially copyable type.
#pragma once

#include <cstring>
#include <memory>
#include <new>

#include "call.hpp"

namespace aura::detail {

/// Returns the size of a payload of type `T`, which is 0 for `void`.
template <class T>
constexpr std::size_t payload_size() noexcept {
  if constexpr (std::is_void_v<T>) {
    return 0;
  } else {
    static_assert(std::is_trivially_copyable_v<T>, "a payload must be trivially copyable");
    return sizeof(T);
  }
}

inline Error wrong_size(std::size_t found, std::size_t wanted) {
  return Error(Code::invalid_argument, "the payload has " + std::to_string(found) +
                                           " bytes, and the type that it is read as has " + std::to_string(wanted) +
                                           "; use the type that it was sent as");
}

/// Gives access to bytes as a `T`. It copies them only if they are not aligned for that type.
template <class T>
class Aligned {
 public:
  explicit Aligned(const void* data) : data_(data) {
    if (reinterpret_cast<std::uintptr_t>(data) % alignof(T) == 0) return;
    copy_ = std::make_unique<Storage>();
    data_ = std::memcpy(copy_->bytes, data, sizeof(T));
  }
  const T& operator*() const noexcept { return *std::launder(static_cast<const T*>(data_)); }

 private:
  struct Storage {
    alignas(T) unsigned char bytes[sizeof(T)];
  };

  const void* data_;
  std::unique_ptr<Storage> copy_;
};

/// Returns a copy of the payload of a command or an effect, or an error if its kind or size is not the one wanted.
template <class T>
Result<T> payload_as(const char* noun, std::uint32_t kind, std::uint32_t wanted, Bytes payload) {
  if (kind != wanted) {
    return Error(Code::invalid_argument, std::string("the ") + noun + " is of kind " + std::to_string(kind) + ", not " +
                                             std::to_string(wanted) + "; ask is() first");
  }
  if (payload.size != payload_size<T>()) return wrong_size(payload.size, sizeof(T));
  return *Aligned<T>(payload.data);
}

template <class T>
Bytes bytes_of(const T& value) noexcept {
  static_assert(!std::is_pointer_v<T>, "pass the value itself, or Bytes, and not a pointer");
  return {std::addressof(value), payload_size<T>()};
}
inline Bytes bytes_of(Bytes bytes) noexcept { return bytes; }

}  // namespace aura::detail
