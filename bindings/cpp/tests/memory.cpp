#include <memory_resource>

#include "support.hpp"

namespace {

struct CountingHeap {
  void* allocate(std::size_t size, std::size_t alignment) {
#if AURA_CPP_EXCEPTIONS
    if (size > 1000000) throw std::bad_alloc();
#else
    if (size > 1000000) return nullptr;
#endif
    bytes += size;
    return std::pmr::new_delete_resource()->allocate(size, alignment);
  }
  void deallocate(void* block, std::size_t size, std::size_t alignment) {
    bytes -= size;
    std::pmr::new_delete_resource()->deallocate(block, size, alignment);
  }
  std::uint64_t bytes = 0;
};

}  // namespace

// An allocator can be set only while Aura holds nothing, so this runs in a process of its own.
TEST_CASE("the host's allocator serves all memory" * doctest::skip()) {
  static CountingHeap heap;
  CHECK(aura::set_allocator<CountingHeap>(nullptr).code() == Code::invalid_argument);
  CHECK_OK(aura::set_allocator(&heap));
  {
    const auto slot = aura::SaveSlot::create("slot").value();
    const std::string data(2000000, 'x');
    CHECK(aura_save_slot_set_data(slot.raw(), AURA_SAVE_FORMAT_BINARY, data.data(), data.size()) == AURA_ERR_LIMIT);
    CHECK((heap.bytes > 0 && aura::allocated_bytes().value() == heap.bytes));
    CHECK(aura::set_allocator(std::pmr::new_delete_resource()).code() == Code::lifecycle);
    CHECK(aura::free_cached_memory().code() == Code::lifecycle);
  }
  CHECK_OK(aura::free_cached_memory());
  CHECK(heap.bytes == 0);
  CHECK_OK(aura::reset_allocator());
}
