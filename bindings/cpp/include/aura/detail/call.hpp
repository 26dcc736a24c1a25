// Helpers that call into C. Neither they nor the wrappers may touch `this` after the call, because a callback may have
// deleted the object.
#pragma once

#include <vector>

#include "../common.hpp"

namespace aura::detail {

/// A NUL-terminated copy of a string_view. Anything as short as a name stays on the stack.
class Text {
 public:
  explicit Text(std::string_view text) {
    if (text.size() < sizeof short_) {
      short_[text.copy(short_, text.size())] = '\0';
    } else {
      long_ = text;
    }
  }
  operator const char*() const noexcept { return long_.empty() ? short_ : long_.c_str(); }

 private:
  char short_[256];
  std::string long_;
};

/// Converts an argument to the type that C takes. A duration must already be in the unit of the C parameter.
template <class T>
auto lower(const T& value) {
  if constexpr (std::is_same_v<T, std::string_view>) {
    return Text(value);
  } else if constexpr (std::is_same_v<T, Seconds> || std::is_same_v<T, Milliseconds>) {
    return value.count();
  } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
    return static_cast<std::uint32_t>(value);
  } else {
    return value;
  }
}

/// Refuses text that contains a NUL, because C would silently cut it there.
inline Result<> whole(std::string_view text) {
  const std::size_t at = text.find('\0');
  if (at == std::string_view::npos) return {};
  return Error(Code::invalid_argument, "the text that begins \"" + std::string(text.substr(0, at < 64 ? at : 64)) +
                                           "\" has a NUL at byte " + std::to_string(at) + "; remove it");
}

/// Lists the C strings of `names` in `pointers`, or refuses a name that contains a NUL.
inline Result<> point_to(const std::vector<std::string>& names, std::vector<const char*>& pointers) {
  for (const std::string& name : names) {
    if (Result<> text = whole(name); !text) return text;
    pointers.push_back(name.c_str());
  }
  return {};
}

template <class T>
bool is_cut(const T& value, Result<>& why) {
  if constexpr (std::is_same_v<T, std::string_view>) why = whole(value);
  return !why.ok();
}

template <class Function, class... Arguments>
Result<> call(Function function, Arguments... arguments) {
  if constexpr ((std::is_same_v<Arguments, std::string_view> || ...)) {
    if (Result<> why; (detail::is_cut(arguments, why) || ...)) return why;
  }
  return to_result(function(detail::lower(arguments)...));
}

/// Calls a function whose last parameter is `Raw* out`, and returns that value.
template <class T, class Raw = T, class Function, class... Arguments>
Result<T> get(Function function, Arguments... arguments) {
  Raw raw{};
  if (Result<> result = detail::call(function, arguments..., &raw); !result) return result.error();
  return static_cast<T>(raw);
}

/// Calls a function whose last parameters are `Raw* out, size_t size`, and returns that struct as a `T`.
template <class T, class Raw, class Function, class... Arguments>
Result<T> get_sized(Function function, Arguments... arguments) {
  Raw raw{};
  if (Result<> result = detail::call(function, arguments..., &raw, sizeof raw); !result) return result.error();
  return T(raw);
}

/// Calls a function whose last parameters are `buffer, capacity, size`, and grows the buffer until the result fits.
/// `Nul` is 1 if `size` includes a terminating NUL, as it does for text.
template <class Buffer = std::string, std::size_t Nul = std::is_same_v<Buffer, std::string>, class Function,
          class... Arguments>
Result<Buffer> get_buffer(Function function, Arguments... arguments) {
  Buffer buffer(256, typename Buffer::value_type());
  for (;;) {
    std::size_t size = 0;
    Result<> result = detail::call(function, arguments..., buffer.data(), buffer.size(), &size);
    if (!result && result.code() != Code::buffer_too_small) return result.error();
    buffer.resize(result ? size - Nul : size);
    if (result) return Result<Buffer>(std::move(buffer));
  }
}

template <class Desc>
Desc defaults(void (*init)(Desc*, std::size_t)) noexcept {
  Desc desc;
  init(&desc, sizeof desc);
  return desc;
}

inline void set_flag(std::uint32_t& flags, std::uint32_t flag, bool on) noexcept {
  flags = on ? flags | flag : flags & ~flag;
}

/// Converts a timestamp to the unsigned nanoseconds that C takes. A negative one becomes 0.
inline std::uint64_t stamp(std::chrono::nanoseconds time) noexcept {
  return time.count() < 0 ? 0 : static_cast<std::uint64_t>(time.count());
}

/// Keeps a parameter out of template argument deduction.
template <class T>
using Exactly = typename std::enable_if<true, T>::type;

}  // namespace aura::detail
