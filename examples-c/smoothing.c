/* Ten minutes on a 59.94 Hz display whose timestamps jitter by half a millisecond, in each smoothing mode. */
#include <math.h>

#include "example.h"
#include "made_up.h"

#define HZ (60000.0 / 1001)
enum { SETTLING = 120, FRAMES = 35964 };

typedef struct {
  double squares; /* The sum of the squares of the frames' errors, each in seconds. */
  int uneven;     /* Frames that ran no tick, or two. */
} judder_t;

static aura_status_t render(void *user, const aura_frame_context_t *ctx) {
  judder_t *judder = user;
  if (ctx->frame <= SETTLING) return AURA_OK;
  judder->squares += pow(ctx->real_dt - 1 / HZ, 2);
  judder->uneven += ctx->fixed_steps != 1;
  return AURA_OK;
}

static judder_t play(const char *name, uint32_t smoothing) {
  aura_scheduler_desc_t desc;
  aura_scheduler_desc_init(&desc, sizeof desc);
  desc.smoothing = smoothing;
  aura_scheduler_t *scheduler;
  must(aura_scheduler_create(&desc, &scheduler));

  judder_t judder = {0, 0};
  aura_system_desc_t system;
  aura_system_desc_init(&system, sizeof system);
  system.phase = AURA_PHASE_RENDER, system.run = render, system.user = &judder;
  must(aura_scheduler_add_system(scheduler, &system, NULL));

  display_t display = {HZ, 0.0005, 1, 0};
  for (int frame = 0; frame < FRAMES; frame++) must(aura_scheduler_frame(scheduler, measure_frame(&display, 1), 0));

  aura_scheduler_stats_t stats;
  must(aura_scheduler_stats(scheduler, &stats, sizeof stats));
  printf("%-8s %9.1f %14d %11.3f %9.2f\n", name, 1e6 * sqrt(judder.squares / (FRAMES - SETTLING)), judder.uneven,
         stats.refresh_hz, 1000 * stats.drift_seconds);
  must(aura_scheduler_destroy(scheduler));
  return judder;
}

int main(void) {
  puts("mode     judder us  uneven frames  refresh Hz  drift ms");
  judder_t off = play("off", AURA_SMOOTHING_OFF);
  judder_t wall = play("wall", AURA_SMOOTHING_WALL);
  judder_t display = play("display", AURA_SMOOTHING_DISPLAY);
  /* The 60 Hz step is slightly faster than this display, so in ten minutes 36 frames have to run two ticks. */
  return !(sqrt(wall.squares / off.squares) < 0.05 && wall.uneven <= 40 && display.uneven == 0);
}
