/* Made-up time for the examples, so that they take no real time and their figures repeat. */
#ifndef AURA_MADE_UP_H
#define AURA_MADE_UP_H

#include <stdint.h>

static inline double between(uint64_t *seed, double least, double most) {
  *seed = *seed * UINT64_C(2862933555777941757) + UINT64_C(3037000493);
  return least + (most - least) * (double)(*seed >> 32) / 4294967296.0;
}

/* A regular display, seen through timestamps that are off by up to `jitter` seconds. */
typedef struct {
  double hz, jitter;
  uint64_t seed;
  double error;
} display_t;

/* Returns the seconds that a host would measure for a frame that lasts this many vsyncs. */
static inline double measure_frame(display_t *display, int vsyncs) {
  double before = display->error;
  display->error = between(&display->seed, -display->jitter, display->jitter);
  return vsyncs / display->hz + display->error - before;
}

/* The same, where nine tenths of each timestamp's error lingers into the next, as it does on a real desktop. */
static inline double measure_lingering_frame(display_t *display, int vsyncs) {
  double before = display->error, most = display->jitter;
  double error = 0.9 * before + between(&display->seed, -0.18 * most, 0.18 * most);
  display->error = error < -most ? -most : error > most ? most : error;
  return vsyncs / display->hz + display->error - before;
}

#endif
