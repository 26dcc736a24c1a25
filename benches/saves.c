/* Saves of 10 MB and 100 MB: time and memory per byte, and a binary save beside a plain write. Files go to build/.
 * Also that metadata keys, migrations and schema fields cost the same each, however many there are. */
#include "bench.h"

#include <fcntl.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define SAVE "build/bench.sav"
#define PLAIN "build/bench.plain"
#define MB 1000000

typedef struct {
  uint32_t format;
  size_t size;
  char *data;
} work_t;

static aura_save_schema_t *schemas[2]; /* By format. */
static aura_save_migrations_t *migrations;

static aura_status_t copy_step(void *user, const char *json, size_t size, aura_save_output_t *output) {
  (void)user;
  return aura_save_output_append(output, json, size);
}

/* An object with one long array of items, padded with spaces. */
static work_t make_work(uint32_t format, size_t size) {
  work_t work = {format, size, malloc(size)};
  REQUIRE(work.data != NULL);
  size_t at = (size_t)sprintf(work.data, "{\"items\":[");
  for (unsigned i = 0; at + 100 < size; i++) at += (size_t)sprintf(work.data + at, "{\"id\":%u,\"x\":%u.25,\"tag\":\"crate\"},", i, i % 999);
  memset(work.data + at - 1, ' ', size - at + 1);
  memcpy(work.data + size - 2, "]}", 2);
  return work;
}

/* All that a host does to save, with the copy into the slot. */
static void save(void *user, long count) {
  const work_t *work = user;
  for (long i = 0; i < count; i++) {
    aura_save_slot_t *slot;
    MUST(aura_save_slot_create("bench", &slot));
    MUST(aura_save_slot_set_version(slot, 1));
    MUST(aura_save_slot_set_data(slot, work->format, work->data, work->size));
    MUST(aura_save_slot_write(slot, SAVE));
    MUST(aura_save_slot_destroy(slot));
  }
}

static void save_and_load(void *user, long count) {
  const work_t *work = user;
  for (long i = 0; i < count; i++) {
    aura_save_slot_t *slot;
    aura_save_slot_info_t info;
    save(user, 1);
    MUST(aura_save_slot_load(SAVE, schemas[work->format], migrations, 0, &slot));
    MUST(aura_save_slot_info(slot, &info, sizeof info));
    REQUIRE(info.data_size >= work->size);
    MUST(aura_save_slot_destroy(slot));
    MUST(aura_save_delete(SAVE));
  }
}

static void write_plain(void *user, long count) {
  const work_t *work = user;
  for (long i = 0; i < count; i++) {
    int file = open(PLAIN, O_WRONLY | O_CREAT | O_TRUNC, 0644);
    REQUIRE(file >= 0 && write(file, work->data, work->size) == (ssize_t)work->size);
    REQUIRE(fsync(file) == 0 && close(file) == 0);
  }
}

static double peak_mb(void) {
  struct rusage usage;
  REQUIRE(getrusage(RUSAGE_SELF, &usage) == 0);
  return (double)usage.ru_maxrss * 1024 / MB;
}

/* What a save and a load add to the peak, in a process of their own because a peak never falls. */
static double memory_mb(uint32_t format, size_t size) {
  int channel[2];
  double added = 0;
  fflush(stdout);
  REQUIRE(pipe(channel) == 0);
  pid_t child = fork();
  if (child == 0) {
    work_t work = make_work(format, size);
    double before = peak_mb();
    save_and_load(&work, 1);
    added = peak_mb() - before;
    _exit(write(channel[1], &added, sizeof added) != sizeof added);
  }
  close(channel[1]);
  REQUIRE(read(channel[0], &added, sizeof added) == sizeof added && waitpid(child, NULL, 0) == child);
  close(channel[0]);
  return added;
}

static void set_keys(void *count, long rounds) {
  char key[16];
  for (long round = 0; round < rounds; round++) {
    aura_save_slot_t *slot;
    MUST(aura_save_slot_create("bench", &slot));
    /* The second half replaces each key with a longer value. */
    for (int i = 0; i < 2 * *(int *)count; i++) {
      snprintf(key, sizeof key, "k%d", i % *(int *)count);
      MUST(aura_save_slot_set_metadata_number(slot, key, i));
    }
    MUST(aura_save_slot_destroy(slot));
  }
}

static void add_and_remove_steps(void *count, long rounds) {
  aura_id_t *ids = malloc((size_t)*(int *)count * sizeof *ids);
  aura_save_migration_desc_t step;
  REQUIRE(ids != NULL);
  aura_save_migration_desc_init(&step, sizeof step);
  step.run = copy_step;
  for (long round = 0; round < rounds; round++) {
    for (int i = 0; i < *(int *)count; i++) {
      step.to_version = 1 + (uint32_t)i;
      MUST(aura_save_migrations_add(migrations, &step, &ids[i]));
    }
    for (int i = *(int *)count; i-- > 0;) MUST(aura_save_migrations_remove(migrations, ids[i]));
  }
  free(ids);
}

/* As many optional fields as there are elements in the array. */
static void validate_wide_items(void *count, long rounds) {
  char *schema_json = malloc(40 * (size_t)*(int *)count + 200), *data = malloc(3 * (size_t)*(int *)count + 20);
  REQUIRE(schema_json != NULL && data != NULL);
  int schema_size = sprintf(schema_json, "{\"name\":\"wide\",\"version\":1,\"fields\":[{\"name\":\"a\",\"kind\":\"array\",\"schema\":{\"fields\":[");
  int data_size = sprintf(data, "{\"a\":[");
  for (int i = 0; i < *(int *)count; i++) {
    schema_size += sprintf(schema_json + schema_size, "%s{\"name\":\"f%d\",\"kind\":\"int32\"}", i ? "," : "", i);
    data_size += sprintf(data + data_size, "%s{}", i ? "," : "");
  }
  schema_size += sprintf(schema_json + schema_size, "]}}]}");
  data_size += sprintf(data + data_size, "]}");
  for (long round = 0; round < rounds; round++) {
    aura_save_schema_t *schema;
    MUST(aura_save_schema_from_json(schema_json, (size_t)schema_size, &schema));
    MUST(aura_save_schema_validate(schema, data, (size_t)data_size, NULL, NULL));
    MUST(aura_save_schema_destroy(schema));
  }
  free(schema_json);
  free(data);
}

/* If the work were quadratic, the ratio would be 10. */
static void report_scaling(const char *what, bench_fn run) {
  int many = 40000, few = 4000;
  bench_t a = {run, &many, 0}, b = {run, &few, 0};
  bench_pair(&a, &b, 1, 3);
  bench_report(what, a.ns / many, "ns", "4,000", b.ns / few, 2.5);
}

int main(void) {
  const char *schema = "{\"name\":\"bench\",\"version\":2,\"fields\":[{\"name\":\"items\",\"kind\":\"array\",\"schema\":{\"fields\":["
                       "{\"name\":\"id\",\"kind\":\"uint32\",\"required\":true},{\"name\":\"x\",\"kind\":\"float64\"},"
                       "{\"name\":\"n\",\"kind\":\"int32\",\"default\":1}]}}]}";
  const char *times[] = {"JSON save and load of 100 MB, per MB", "binary save and load of 100 MB, per MB"};
  const char *peaks[] = {"JSON peak memory at 100 MB, per MB", "binary peak memory at 100 MB, per MB"};
  aura_save_migration_desc_t step;
  MUST(aura_save_schema_from_json(schema, strlen(schema), &schemas[AURA_SAVE_FORMAT_JSON]));
  MUST(aura_save_schema_create("bench", 1, &schemas[AURA_SAVE_FORMAT_BINARY]));
  MUST(aura_save_migrations_create(&migrations));
  aura_save_migration_desc_init(&step, sizeof step);
  step.from_version = 1;
  step.to_version = 2;
  step.run = copy_step;
  MUST(aura_save_migrations_add(migrations, &step, NULL));

  for (uint32_t format = 0; format < 2; format++) {
    bench_report(peaks[format], memory_mb(format, 100 * MB) / 100, "MB", "10 MB", memory_mb(format, 10 * MB) / 10, 1.5);
  }
  work_t large = make_work(0, 100 * MB), small = make_work(0, 10 * MB);
  for (uint32_t format = 0; format < 2; format++) {
    bench_t a = {save_and_load, &large, 0}, b = {save_and_load, &small, 0};
    large.format = small.format = format;
    bench_pair(&a, &b, 1, 2 + 3 * (int)format);
    bench_report(times[format], a.ns / 100e6, "ms", "10 MB", b.ns / 10e6, 1.5);
  }
  for (int i = 0; i < 2; i++) {
    work_t *work = i ? &large : &small;
    bench_t ours = {save, work, 0}, plain = {write_plain, work, 0};
    /* Every round replaces a file, as a game's saves do. */
    save(work, 2);
    write_plain(work, 1);
    bench_pair(&ours, &plain, 1, 7);
    bench_report(i ? "binary save of 100 MB" : "binary save of 10 MB", ours.ns / 1e6, "ms", "write and fsync", plain.ns / 1e6, 2);
    MUST(aura_save_delete(SAVE));
    REQUIRE(remove(PLAIN) == 0);
  }
  report_scaling("setting each of 40,000 metadata keys twice", set_keys);
  report_scaling("adding and removing each of 40,000 migrations", add_and_remove_steps);
  report_scaling("each of 40,000 fields and array elements", validate_wide_items);
  free(large.data);
  free(small.data);
  return 0;
}
