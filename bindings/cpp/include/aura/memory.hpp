// Where Aura's memory comes from. The C++ layer's own small allocations use `new`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "detail/call.hpp"

namespace aura {

/// Makes Aura take all its memory from `allocator`, which must stay alive for as long as Aura is used. Call it before
/// anything else. Like a `std::pmr::memory_resource`, the allocator has `allocate(size, alignment)` and
/// `deallocate(block, size, alignment)`. Any thread may call them. With no memory, `allocate` returns null or throws.
template <class Allocator>
Result<> set_allocator(Allocator* allocator) {
  if (!allocator) return Error(Code::invalid_argument, "the allocator is null; use reset_allocator() for the system's");
  aura_allocator_desc_t desc = detail::defaults(aura_allocator_desc_init);
  desc.user = allocator;
  desc.allocate = [](void* user, std::size_t size, std::size_t alignment) noexcept -> void* {
#if AURA_CPP_EXCEPTIONS
    try {
      return static_cast<Allocator*>(user)->allocate(size, alignment);
    } catch (...) {
      return nullptr;
    }
#else
    return static_cast<Allocator*>(user)->allocate(size, alignment);
#endif
  };
  desc.deallocate = [](void* user, void* block, std::size_t size, std::size_t alignment) noexcept {
    static_cast<Allocator*>(user)->deallocate(block, size, alignment);
  };
  return to_result(aura_set_allocator(&desc));
}

/// Goes back to the system's allocator. It fails while Aura holds any memory.
inline Result<> reset_allocator() { return to_result(aura_set_allocator(nullptr)); }

/// How many bytes Aura holds in the whole process.
inline Result<std::uint64_t> allocated_bytes() { return detail::get<std::uint64_t>(aura_allocated_bytes); }

/// Frees what Aura keeps for reuse, once every object is destroyed and no other thread is in a call to Aura.
inline Result<> free_cached_memory() { return to_result(aura_free_cached_memory()); }

}  // namespace aura
