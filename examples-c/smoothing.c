/* Scores the three smoothing modes, on ten minutes of a made-up 59.94 Hz display or on a capture of your own:
 *
 *   make run EXAMPLE=smoothing ARGS=frames.txt
 *
 * A capture has one frame time in milliseconds at the start of each line. The rest of the line is ignored. */
#include <errno.h>
#include <math.h>
#include <string.h>

#include "example.h"
#include "made_up.h"

#define STEP (1.0 / 60)
enum { SETTLING = 30, MADE_UP_FRAMES = 35964, MOST_FRAMES = 10000000 };

typedef struct {
  double *seconds;
  size_t count;
} frames_t;

typedef struct {
  double judder; /* The standard deviation of real_dt from whole periods of the display, in seconds. */
  long uneven;   /* Frames whose ticks are not their length in steps, rounded. */
  double drift;  /* The furthest that the game's time got from wall time. */
  double period; /* The median of the periods that smoothing found, or 0. */
  size_t found;  /* The frames in which it had one. */
} score_t;

static double *resize(double *numbers, size_t count) {
  numbers = realloc(numbers, count * sizeof *numbers);
  if (!numbers) fputs("there is not enough memory for the frames\n", stderr), exit(1);
  return numbers;
}

static int ascending(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double sort_for_median(double *numbers, size_t count) {
  qsort(numbers, count, sizeof *numbers, ascending);
  return count ? numbers[count / 2] : 0;
}

static aura_status_t keep_context(void *user, const aura_frame_context_t *ctx) {
  *(aura_frame_context_t *)user = *ctx;
  return AURA_OK;
}

/* Plays the frames in one mode. `period` is the display's, which judder is measured against. */
static score_t play(frames_t frames, uint32_t smoothing, double period) {
  aura_scheduler_desc_t desc;
  aura_scheduler_desc_init(&desc, sizeof desc);
  desc.smoothing = smoothing;
  aura_scheduler_t *scheduler;
  must(aura_scheduler_create(&desc, &scheduler));

  aura_frame_context_t ctx;
  aura_system_desc_t system;
  aura_system_desc_init(&system, sizeof system);
  system.phase = AURA_PHASE_RENDER, system.run = keep_context, system.user = &ctx;
  must(aura_scheduler_add_system(scheduler, &system, NULL));

  score_t score = {0, 0, 0, 0, 0};
  double *periods = resize(NULL, frames.count), sum = 0, squares = 0, scored = 0;
  for (size_t frame = 0; frame < frames.count; frame++) {
    aura_scheduler_stats_t stats;
    must(aura_scheduler_frame(scheduler, frames.seconds[frame], 0));
    must(aura_scheduler_stats(scheduler, &stats, sizeof stats));
    if (stats.refresh_hz > 0) periods[score.found++] = 1 / stats.refresh_hz;
    score.drift = fmax(score.drift, fabs(stats.drift_seconds));
    /* The first frames are for finding the display, and a stall is no fault of smoothing's. */
    if ((frame < SETTLING && frames.count > 2 * SETTLING) || frames.seconds[frame] > desc.max_substeps * STEP) continue;
    double length = period * round(frames.seconds[frame] / period);
    sum += ctx.real_dt - length, squares += pow(ctx.real_dt - length, 2), scored++;
    score.uneven += ctx.fixed_steps != round(length / STEP);
  }
  /* A constant difference, as under DISPLAY, is a change of speed and not judder. */
  if (scored > 0) score.judder = sqrt(fmax(squares / scored - pow(sum / scored, 2), 0));
  score.period = sort_for_median(periods, score.found);
  free(periods);
  must(aura_scheduler_destroy(scheduler));
  return score;
}

/* Prints a table, and fills `scores` in the order of the AURA_SMOOTHING_ constants. */
static void compare(const char *title, frames_t frames, score_t scores[3]) {
  static const char *const names[] = {"off", "wall", "display"};
  score_t trial = play(frames, AURA_SMOOTHING_WALL, STEP);
  printf("%s: %lu frames, ", title, (unsigned long)frames.count);
  if (trial.found > 0) {
    printf("%.0f%% of them with a rhythm, at %.2f Hz\n", 100.0 * (double)trial.found / (double)frames.count, 1 / trial.period);
  } else {
    double *sorted = memcpy(resize(NULL, frames.count), frames.seconds, frames.count * sizeof(double));
    trial.period = fmax(sort_for_median(sorted, frames.count), 1e-6);
    free(sorted);
    puts("with no rhythm; judder is measured against the median frame");
  }
  puts("mode     judder us  uneven frames  most drift ms");
  for (uint32_t mode = AURA_SMOOTHING_OFF; mode <= AURA_SMOOTHING_DISPLAY; mode++) {
    score_t score = scores[mode] = play(frames, mode, trial.period);
    printf("%-8s %9.1f %14ld %14.2f\n", names[mode], 1e6 * score.judder, score.uneven, 1000 * score.drift);
  }
}

static void refuse(const char *path, long line, const char *problem) {
  fprintf(stderr, "%s: line %ld %s\n", path, line, problem);
  exit(1);
}

/* Reads a line that ends in LF, CRLF or CR, and keeps its start from the first character that is not blank. */
static bool read_line(FILE *file, char *text, size_t capacity) {
  size_t length = 0;
  int c = getc(file);
  if (c == EOF) return false;
  for (; c != EOF && c != '\n' && c != '\r'; c = getc(file)) {
    if (length + 1 < capacity && (length > 0 || (c != ' ' && c != '\t'))) text[length++] = c ? (char)c : '?';
  }
  if (c == '\r' && (c = getc(file)) != '\n') ungetc(c, file);
  text[length] = 0;
  return true;
}

static frames_t read_capture(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) fprintf(stderr, "%s: %s\n", path, strerror(errno)), exit(1);
  frames_t frames = {NULL, 0};
  char line[256], *end;
  for (long number = 1; read_line(file, line, sizeof line); number++) {
    const char *text = line + (strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    text += strspn(text, " \t");
    if (*text == 0) continue;
    if (strchr("\xFE\xFF", *text)) refuse(path, number, "is in UTF-16; save the file as UTF-8");
    double ms = strtod(text, &end);
    if (end == text || end != text + strspn(text, "0123456789.eE+-") || !strchr(" \t,;", *end)) {
      refuse(path, number, "does not start with a number; each line needs a frame time in milliseconds, such as 16.67");
    }
    if (*end == ',' && end == text + strspn(text, "0123456789") && strspn(end + 1, "0123456789") > 0) {
      refuse(path, number, "may have a decimal comma; write the frame time with a point, such as 16.67 or 17.0");
    }
    if (ms < 0 || ms > 86400e3) refuse(path, number, "has a frame time that is negative or over a day");
    if (frames.count == MOST_FRAMES) refuse(path, number, "is past the limit of ten million frames");
    /* The array doubles whenever its length reaches a power of two. */
    if ((frames.count & (frames.count - 1)) == 0) frames.seconds = resize(frames.seconds, 2 * frames.count + 1);
    frames.seconds[frames.count++] = ms / 1000;
  }
  if (ferror(file)) fprintf(stderr, "%s: %s\n", path, strerror(errno)), exit(1);
  if (frames.count == 0) fprintf(stderr, "%s: there are no frame times in it\n", path), exit(1);
  fclose(file);
  return frames;
}

/* Whether smoothing leaves at most `share` of the judder of a made-up display. */
static bool made_up(const char *title, double (*measure)(display_t *, int), double jitter, double share) {
  display_t display = {60000.0 / 1001, jitter, 1, 0};
  frames_t frames = {resize(NULL, MADE_UP_FRAMES), MADE_UP_FRAMES};
  for (size_t frame = 0; frame < frames.count; frame++) frames.seconds[frame] = measure(&display, 1);
  score_t scores[3];
  compare(title, frames, scores);
  free(frames.seconds);
  /* A 60 Hz step owes this display 36 double ticks in ten minutes. */
  score_t off = scores[AURA_SMOOTHING_OFF], wall = scores[AURA_SMOOTHING_WALL];
  return wall.judder <= share * off.judder && wall.uneven <= 40 && scores[AURA_SMOOTHING_DISPLAY].uneven == 0;
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    score_t scores[3];
    frames_t frames = read_capture(argv[i]);
    compare(argv[i], frames, scores);
    free(frames.seconds);
  }
  if (argc > 1) return 0;
  bool is_smooth = made_up("Independent jitter of +-0.5 ms", measure_frame, 0.0005, 0.05);
  puts("");
  is_smooth &= made_up("A lingering error of up to +-1 ms", measure_lingering_frame, 0.001, 0.1);
  return !is_smooth;
}
