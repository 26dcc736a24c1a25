// The error model: a call that can fail returns a Result.
#pragma once

#include <aura.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define AURA_CPP_EXCEPTIONS 1
#else
#define AURA_CPP_EXCEPTIONS 0
#endif

namespace aura {

/// An `aura_status_t`. It is not called Status, which Xlib defines as a macro.
enum class Code : aura_status_t {
  ok = AURA_OK,
  invalid_argument = AURA_ERR_INVALID_ARGUMENT,
  invalid_handle = AURA_ERR_INVALID_HANDLE,
  busy = AURA_ERR_BUSY,
  reentrant = AURA_ERR_REENTRANT,
  disposed = AURA_ERR_DISPOSED,
  lifecycle = AURA_ERR_LIFECYCLE,
  duplicate = AURA_ERR_DUPLICATE,
  not_found = AURA_ERR_NOT_FOUND,
  missing_dependency = AURA_ERR_MISSING_DEPENDENCY,
  cross_phase_dependency = AURA_ERR_CROSS_PHASE_DEPENDENCY,
  cycle = AURA_ERR_CYCLE,
  limit = AURA_ERR_LIMIT,
  buffer_too_small = AURA_ERR_BUFFER_TOO_SMALL,
  callback = AURA_ERR_CALLBACK,
  panic = AURA_ERR_PANIC,
  io = AURA_ERR_IO,
  corrupt = AURA_ERR_CORRUPT,
  too_new = AURA_ERR_TOO_NEW,
  schema_mismatch = AURA_ERR_SCHEMA_MISMATCH,
  no_migration = AURA_ERR_NO_MIGRATION,
};

enum class Category : std::uint32_t {
  none = AURA_CATEGORY_NONE,
  validation = AURA_CATEGORY_VALIDATION,
  lifecycle = AURA_CATEGORY_LIFECYCLE,
  usage = AURA_CATEGORY_USAGE,
  callback = AURA_CATEGORY_CALLBACK,
  storage = AURA_CATEGORY_STORAGE,
  internal = AURA_CATEGORY_INTERNAL,
};

/// Returns the name of the C constant as a static string, such as "AURA_ERR_CYCLE".
inline const char* name_of(Code code) noexcept { return aura_status_name(static_cast<aura_status_t>(code)); }

inline Category category_of(Code code) noexcept {
  return static_cast<Category>(aura_status_category(static_cast<aura_status_t>(code)));
}

/// What went wrong. A callback returns one to fail, and `Result::value` throws one.
class Error : public std::exception {
 public:
  /// `Code::ok` is replaced by `Code::callback`, so that an Error can never be taken for a success.
  Error(Code code, std::string message)
      : code_(code == Code::ok ? Code::callback : code), message_(std::move(message)) {}
  explicit Error(std::string message) : Error(Code::callback, std::move(message)) {}

  Code code() const noexcept { return code_; }
  Category category() const noexcept { return category_of(code_); }
  const char* what() const noexcept override { return message_.c_str(); }

 private:
  Code code_;
  std::string message_;
};

namespace detail {

[[noreturn]] inline void give_up(const Error& error) {
#if AURA_CPP_EXCEPTIONS
  throw error;
#else
  std::fprintf(stderr, "aura: %s: %s\n", name_of(error.code()), error.what());
  std::abort();
#endif
}

class Outcome {
 public:
  [[nodiscard]] bool ok() const noexcept { return !error_; }
  [[nodiscard]] Code code() const noexcept { return error_ ? error_->code() : Code::ok; }
  /// Says why the call failed, and is empty on success. The string lives as long as this result.
  [[nodiscard]] const char* message() const noexcept { return error_ ? error_->what() : ""; }
  /// Returns the failure, so that you can return it from your own function.
  [[nodiscard]] Error error() const {
    return error_ ? *error_
                  : Error(Code::invalid_argument, "error() was asked of a result that succeeded; test ok() first");
  }
  /// Does nothing. Call it to discard a result without a compiler warning.
  void ignore() const noexcept {}

 protected:
  Outcome() noexcept {}
  explicit Outcome(Error error) noexcept : error_(std::move(error)) {}
  void insist() const {
    if (error_) give_up(*error_);
  }

 private:
  std::optional<Error> error_;
};

}  // namespace detail

/// A value or an Error. Reading the value of a failure throws the Error or, without exceptions, prints it and aborts.
template <class T = void>
class [[nodiscard]] Result : public detail::Outcome {
 public:
  Result(const T& given) : value_(given) {}
  Result(T&& given) : value_(std::move(given)) {}
  Result(Error error) noexcept : Outcome(std::move(error)) {}

  explicit operator bool() const noexcept {
    static_assert(!std::is_same_v<T, bool>, "a Result<bool> has two truths: ask ok() or value()");
    return ok();
  }

  T& value() & {
    insist();
    return *value_;
  }
  const T& value() const& {
    insist();
    return *value_;
  }
  T value() && {
    insist();
    return std::move(*value_);
  }
  T value_or(T fallback) const& { return ok() ? *value_ : std::move(fallback); }
  T value_or(T fallback) && { return ok() ? std::move(*value_) : std::move(fallback); }

  T& operator*() & { return value(); }
  const T& operator*() const& { return value(); }
  T operator*() && { return std::move(*this).value(); }
  T* operator->() { return &value(); }
  const T* operator->() const { return &value(); }

 private:
  std::optional<T> value_;
};

template <>
class [[nodiscard]] Result<void> : public detail::Outcome {
 public:
  Result() noexcept {}
  Result(Error error) noexcept : Outcome(std::move(error)) {}

  explicit operator bool() const noexcept { return ok(); }
  void value() const { insist(); }
};

/// Turns the status of a C call that you have just made into a Result, with the message from `aura_last_error()`.
inline Result<> to_result(aura_status_t status) {
  if (status == AURA_OK) return {};
  return Error(static_cast<Code>(status), aura_last_error());
}

}  // namespace aura
