/* Counts each thread's allocations. build.rs has the linker send every library's calls here. */
#include <stddef.h>
#include <stdint.h>

static __thread uint64_t count;

uint64_t host_allocations(void) { return count; }

#define COUNTED(type, name, parameters, arguments) \
  type __real_##name parameters;                   \
  type __wrap_##name parameters { return count++, __real_##name arguments; }

COUNTED(void *, malloc, (size_t size), (size))
COUNTED(void *, calloc, (size_t items, size_t size), (items, size))
COUNTED(void *, realloc, (void *old, size_t size), (old, size))
COUNTED(int, posix_memalign, (void **out, size_t align, size_t size), (out, align, size))
