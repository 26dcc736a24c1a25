/* Feeds one display's frames to the library in each smoothing mode, and prints what came out as an SVG. */
#include "../../examples-c/example.h"
#include "../../examples-c/made_up.h"

enum { FRAMES = 3716, SETTLING = 120, CLOSE_UP = 150, MISSED = SETTLING + 100 };
enum { WIDTH = 900, TOP = 78, ROW = 128, HEIGHT = 92, LEFT = 120, LEFT_WIDTH = 370, RIGHT = 550, RIGHT_WIDTH = 330 };
static const double HZ = 60000.0 / 1001, JITTER = 0.001, LEAST_MS = 16.25, MOST_MS = 17.15;

typedef struct {
  double ms[FRAMES];
  int extra_ticks[FRAMES]; /* Beyond one for each vsync. */
} trace_t;

static int vsyncs_in(int frame) { return frame == MISSED ? 2 : 1; }

static aura_status_t record(void *user, const aura_frame_context_t *ctx) {
  trace_t *trace = user;
  int frame = (int)ctx->frame - 1;
  trace->ms[frame] = 1000 * ctx->real_dt;
  trace->extra_ticks[frame] = (int)ctx->fixed_steps - vsyncs_in(frame);
  return AURA_OK;
}

static void run(uint32_t smoothing, trace_t *trace) {
  aura_scheduler_desc_t desc;
  aura_system_desc_t system;
  aura_scheduler_t *scheduler;
  display_t display = {HZ, JITTER, 1, 0};
  aura_scheduler_desc_init(&desc, sizeof desc);
  desc.smoothing = smoothing;
  must(aura_scheduler_create(&desc, &scheduler));
  aura_system_desc_init(&system, sizeof system);
  system.phase = AURA_PHASE_RENDER, system.run = record, system.user = trace;
  must(aura_scheduler_add_system(scheduler, &system, NULL));
  for (int frame = 0; frame < FRAMES; frame++) {
    must(aura_scheduler_frame(scheduler, measure_lingering_frame(&display, vsyncs_in(frame)), 0));
  }
  must(aura_scheduler_destroy(scheduler));
}

static void label(double x, double y, const char *anchor, const char *style, const char *text) {
  printf("<text x='%.0f' y='%.0f' text-anchor='%s' %s>%s</text>\n", x, y, anchor, style, text);
}

static void number(double x, double y, const char *anchor, const char *format, double value) {
  char text[64];
  snprintf(text, sizeof text, format, value);
  label(x, y, anchor, "fill='#57606a'", text);
}

static void grid_line(int x, int width, double y, const char *format, double value) {
  printf("<path d='M%d %.1fh%d' stroke='#d8dee4'/>\n", x, y, width);
  number(x - 6, y + 4, "end", format, value);
}

static double ms_to_y(int top, double ms) { return top + HEIGHT * (MOST_MS - ms) / (MOST_MS - LEAST_MS); }

static void draw_frame_times(const trace_t *trace, int top, const char *colour) {
  for (double ms = 16.4; ms < MOST_MS; ms += 0.3) grid_line(LEFT, LEFT_WIDTH, ms_to_y(top, ms), "%.1f", ms);
  printf("<polyline fill='none' stroke='%s' stroke-width='1.4' stroke-linejoin='round' points='", colour);
  for (int at = 0; at < CLOSE_UP; at++) {
    double ms = trace->ms[SETTLING + at];
    printf("%.1f,%.1f ", LEFT + (double)LEFT_WIDTH * at / CLOSE_UP, ms_to_y(top, ms < MOST_MS ? ms : MOST_MS));
  }
  puts("'/>");
  number(LEFT + (double)LEFT_WIDTH * (MISSED - SETTLING) / CLOSE_UP, top - 4, "middle", "missed vsync: %.2f", trace->ms[MISSED]);
}

static void draw_ticks(const trace_t *trace, int top, const char *colour) {
  int middle = top + HEIGHT / 2, reach = HEIGHT / 3, uneven = 0;
  for (int extra = -1; extra <= 1; extra++) grid_line(RIGHT, RIGHT_WIDTH, middle - reach * extra, "%.0f", 1 + extra);
  printf("<path fill='none' stroke='%s' stroke-width='1.4' d='M%d %dh%d", colour, RIGHT, middle, RIGHT_WIDTH);
  for (int frame = SETTLING; frame < FRAMES; frame++) {
    if (trace->extra_ticks[frame] == 0) continue;
    double x = RIGHT + (double)RIGHT_WIDTH * (frame - SETTLING) / (FRAMES - SETTLING);
    printf("M%.1f %dv%d", x, middle, -reach * trace->extra_ticks[frame]);
    uneven++;
  }
  puts("'/>");
  number(RIGHT + RIGHT_WIDTH, top + 6, "end", "%.0f uneven frames", uneven);
}

int main(void) {
  static const char *const names[] = {"OFF", "WALL", "DISPLAY"}, *const colours[] = {"#bc4c00", "#0969da", "#1a7f37"};
  static const uint32_t modes[] = {AURA_SMOOTHING_OFF, AURA_SMOOTHING_WALL, AURA_SMOOTHING_DISPLAY};
  static trace_t trace;
  int axis = TOP + 2 * ROW + HEIGHT + 18;
  printf("<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' font-size='12' "
         "fill='#1f2328'>\n<rect width='100%%' height='100%%' fill='white'/>\n", WIDTH, axis + 16);
  label(16, 24, "start", "font-size='15' font-weight='bold'", "A 60 Hz step on a 59.94 Hz display, with a made-up lingering error of up to &#177;1 ms");
  label(LEFT, 52, "start", "font-weight='bold'", "real_dt in ms, from the third second");
  label(RIGHT, 52, "start", "font-weight='bold'", "Ticks in each frame of one vsync, for a minute");
  for (int row = 0; row < 3; row++) {
    int top = TOP + row * ROW;
    run(modes[row], &trace);
    label(16, top + HEIGHT / 2 + 4, "start", "font-size='14' font-weight='bold'", names[row]);
    draw_frame_times(&trace, top, colours[row]);
    draw_ticks(&trace, top, colours[row]);
  }
  for (int third = 0; third <= 3; third++) {
    number(LEFT + LEFT_WIDTH * third / 3.0, axis, "middle", third ? "%.0f" : "frame %.0f", SETTLING + CLOSE_UP * third / 3.0);
    number(RIGHT + RIGHT_WIDTH * third / 3.0, axis, "middle", "%.0f s", (SETTLING + (FRAMES - SETTLING) * third / 3.0) / HZ);
  }
  puts("</svg>");
  return 0;
}
