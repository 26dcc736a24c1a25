/* An engine's own allocator serves all of Aura's memory, and gets every byte back at the end. */
#define _POSIX_C_SOURCE 200112L
#include <inttypes.h>

#include "example.h"

/* This program has one thread. With more, the counters would have to be atomic. */
typedef struct {
  size_t bytes, calls;
} heap_t;

static void *allocate(void *user, size_t size, size_t alignment) {
  heap_t *heap = user;
  void *block;
  if (posix_memalign(&block, alignment < sizeof block ? sizeof block : alignment, size) != 0) return NULL;
  heap->bytes += size;
  heap->calls++;
  return block;
}

static void deallocate(void *user, void *block, size_t size, size_t alignment) {
  (void)alignment;
  ((heap_t *)user)->bytes -= size;
  free(block);
}

int main(void) {
  static heap_t heap;
  aura_allocator_desc_t allocator;
  aura_allocator_desc_init(&allocator, sizeof allocator);
  allocator.allocate = allocate;
  allocator.deallocate = deallocate;
  allocator.user = &heap;
  must(aura_set_allocator(&allocator));

  aura_engine_t *engine;
  uint64_t held;
  must(aura_engine_create(NULL, &engine));
  must(aura_engine_step(engine, 1.0 / 60));
  must(aura_allocated_bytes(&held));
  printf("with an engine, Aura holds %" PRIu64 " bytes, from %zu allocations\n", held, heap.calls);
  bool agreed = held > 0 && held == heap.bytes;

  must(aura_engine_destroy(engine));
  printf("without it, %zu bytes are kept for reuse\n", heap.bytes);
  must(aura_free_cached_memory());
  printf("after aura_free_cached_memory, %zu\n", heap.bytes);
  return agreed && heap.bytes == 0 ? 0 : 1;
}
