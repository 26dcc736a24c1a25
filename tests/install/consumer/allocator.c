/* A host that serves Aura from an arena, and checks that Aura takes nothing from malloc and gives everything back. */
#include <aura.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__LINE__, #condition))
#define OK(call) CHECK((call) == AURA_OK)

static void fail(int line, const char *what) {
  fprintf(stderr, "allocator.c:%d: %s is false; the last error is: %s\n", line, what, aura_last_error());
  exit(1);
}

static unsigned char arena[16 << 20];
static size_t used, held, largest = sizeof arena;

/* Each block follows a copy of its size and alignment. */
static void *allocate(void *user, size_t size, size_t alignment) {
  size_t layout[2] = {size, alignment};
  size_t start = used + sizeof layout;
  start += -(uintptr_t)(arena + start) % alignment;
  CHECK(user == arena && size > 0);
  if (size > largest) return NULL;
  CHECK(start + size <= sizeof arena);
  memcpy(arena + start - sizeof layout, layout, sizeof layout);
  used = start + size, held += size;
  return memset(arena + start, 0xAA, size);
}

static void deallocate(void *user, void *block, size_t size, size_t alignment) {
  size_t layout[2] = {size, alignment};
  CHECK(user == arena && (uintptr_t)block - (uintptr_t)arena < used);
  CHECK(memcmp((char *)block - sizeof layout, layout, sizeof layout) == 0);
  memset(block, 0xDD, size);
  held -= size;
}

static size_t from_malloc(void) { return (size_t)mallinfo2().uordblks + mallinfo2().hblkhd; }

static uint64_t allocated(void) {
  uint64_t bytes;
  OK(aura_allocated_bytes(&bytes));
  return bytes;
}

static aura_status_t tick(void *user, const aura_frame_context_t *ctx) {
  (void)user, (void)ctx;
  CHECK(aura_free_cached_memory() == AURA_ERR_LIFECYCLE);
  return AURA_OK;
}

/* Uses much of the library, and returns a handle that it has destroyed. */
static aura_engine_t *play(bool from_arena) {
  static char data[100000];
  size_t before = from_malloc();
  aura_engine_t *engine;
  aura_scheduler_t *scheduler;
  aura_system_desc_t system;
  aura_save_slot_t *slot;
  OK(aura_engine_create(NULL, &engine));
  OK(aura_engine_scheduler(engine, &scheduler));
  aura_system_desc_init(&system, sizeof system);
  system.run = tick;
  for (int i = 0; i < 100; i++) OK(aura_scheduler_add_system(scheduler, &system, NULL));
  OK(aura_scheduler_start_profiler(scheduler, NULL));
  for (int i = 0; i < 10; i++) OK(aura_engine_step(engine, 0.02));
  OK(aura_save_slot_create("slot", &slot));
  OK(aura_save_slot_set_data(slot, AURA_SAVE_FORMAT_BINARY, data, sizeof data));
  OK(aura_save_slot_write(slot, "allocator.sav"));

  CHECK(allocated() > sizeof data && aura_set_allocator(NULL) == AURA_ERR_LIFECYCLE);
  if (from_arena) {
    CHECK(held == allocated() && from_malloc() == before);
    largest = sizeof data / 2;
    CHECK(aura_save_slot_set_data(slot, AURA_SAVE_FORMAT_BINARY, data, sizeof data) == AURA_ERR_LIMIT);
    largest = sizeof arena;
  } else {
    CHECK(held == 0);
  }
  OK(aura_save_slot_destroy(slot));
  OK(aura_engine_destroy(engine));
  OK(aura_free_cached_memory());
  CHECK(allocated() == 0 && held == 0);
  return engine;
}

int main(void) {
  aura_allocator_desc_t desc;
  aura_allocator_desc_init(&desc, sizeof desc);
  desc.allocate = allocate, desc.user = arena;
  /* A refused call must not make it too late for a right one. */
  CHECK(aura_set_allocator(&desc) == AURA_ERR_INVALID_ARGUMENT && strstr(aura_last_error(), "deallocate"));
  desc.deallocate = deallocate;
  OK(aura_set_allocator(&desc));
  aura_engine_t *first = play(true);
  CHECK(play(true) != first);
  OK(aura_set_allocator(NULL));
  play(false);
  return 0;
}
