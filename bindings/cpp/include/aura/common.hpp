// The small types that every part uses.
#pragma once

#include <chrono>
#include <cstddef>
#include <string_view>

#include "result.hpp"

namespace aura {

/// The types of times in this API. Any std::chrono duration converts to them implicitly.
using Seconds = std::chrono::duration<double>;
using Milliseconds = std::chrono::duration<double, std::milli>;

/// Identifies something that you added, such as a system or a timer. An id is never 0 and is never reused.
using Id = aura_id_t;

/// A view of bytes. It does not own them.
struct Bytes {
  const void* data = nullptr;
  std::size_t size = 0;
};

enum class Phase : std::uint32_t {
  platform = AURA_PHASE_PLATFORM,
  input = AURA_PHASE_INPUT,
  tasks = AURA_PHASE_TASKS,
  fixed = AURA_PHASE_FIXED,
  update = AURA_PHASE_UPDATE,
  scene = AURA_PHASE_SCENE,
  render = AURA_PHASE_RENDER,
  idle = AURA_PHASE_IDLE,
  present = AURA_PHASE_PRESENT,
  cleanup = AURA_PHASE_CLEANUP,
  none = AURA_PHASE_NONE,
};

constexpr std::size_t phase_count = AURA_PHASE_COUNT;

/// Returns the name of a phase as a static string, such as "FIXED".
inline const char* name_of(Phase phase) noexcept { return aura_phase_name(static_cast<std::uint32_t>(phase)); }

/// The report of a callback that failed. The strings are valid until the handler that receives it returns.
struct Failure {
  explicit Failure(const aura_error_t& raw) noexcept
      : code(static_cast<Code>(raw.status)),
        phase(static_cast<Phase>(raw.phase)),
        source(raw.source),
        message(raw.message) {}

  Code code;
  Phase phase;
  std::string_view source;
  std::string_view message;
};

/// Returns the `AURA_VERSION` of the library that is loaded, which may be newer than this header.
inline std::uint32_t version() noexcept { return aura_version(); }
inline const char* version_string() noexcept { return aura_version_string(); }
/// Counts the handles in the process. Use it to find leaks: it is 0 once every owner has been destroyed.
inline std::uint64_t live_handles() noexcept { return aura_live_handles(); }

}  // namespace aura
