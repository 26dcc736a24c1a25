/* What a frame costs through the C ABI, beside a bare loop over function pointers. */
#include "bench.h"

#include <string.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#define STEP (1.0 / 60)

typedef struct {
  aura_system_fn run;
  void *user;
} bare_system_t;

typedef struct {
  int count;
  bare_system_t *bare;
  long *calls;
  aura_id_t *ids;
  aura_scheduler_t *scheduler;
  unsigned random;
} world_t;

static aura_status_t count_call(void *user, const aura_frame_context_t *ctx) {
  (void)ctx;
  ++*(long *)user;
  return AURA_OK;
}

static void add(world_t *world, int index, int32_t order) {
  aura_system_desc_t desc;
  aura_system_desc_init(&desc, sizeof desc);
  desc.run = count_call;
  desc.user = &world->calls[index];
  desc.order = order;
  MUST(aura_scheduler_add_system(world->scheduler, &desc, &world->ids[index]));
}

static world_t make_world(int count) {
  size_t room = (size_t)count + 1;
  world_t world = {count, calloc(room, sizeof(bare_system_t)), calloc(room, sizeof(long)), calloc(room, sizeof(aura_id_t)), NULL, 1};
  MUST(aura_scheduler_create(NULL, &world.scheduler));
  for (int i = 0; i < count; i++) {
    world.bare[i] = (bare_system_t){count_call, &world.calls[i]};
    add(&world, i, 0);
  }
  return world;
}

static void free_world(world_t *world) {
  MUST(aura_scheduler_destroy(world->scheduler));
  free(world->bare), free(world->calls), free(world->ids);
}

static void bare_frames(void *user, long frames) {
  const bare_system_t *first = ((world_t *)user)->bare, *end = first + ((world_t *)user)->count;
  aura_frame_context_t ctx;
  memset(&ctx, 0, sizeof ctx);
  while (frames-- > 0) {
    for (const bare_system_t *system = first; system < end; system++) system->run(system->user, &ctx);
  }
}

static void frames(void *user, long count) {
  while (count-- > 0) MUST(aura_scheduler_frame(((world_t *)user)->scheduler, STEP, 0));
}

static void clock_reads(void *user, long count) {
  (void)user;
  while (count-- > 0) bench_now();
}

static void churned_frames(void *user, long count) {
  world_t *world = user;
  while (count-- > 0) {
    world->random = world->random * 1103515245u + 12345u;
    int index = (int)(world->random >> 8) % world->count;
    MUST(aura_scheduler_remove_system(world->scheduler, world->ids[index]));
    add(world, index, (int32_t)(world->random >> 28));
    frames(world, 1);
  }
}

/* Plans and runs one dependency chain, which is added from its far end. */
static void chain(void *user, long count) {
  int length = *(int *)user;
  long calls = 0;
  aura_scheduler_t *scheduler;
  (void)count;
  MUST(aura_scheduler_create(NULL, &scheduler));
  for (int i = length; i > 0; i--) {
    char name[16], previous[16];
    const char *after = previous;
    aura_system_desc_t desc;
    aura_system_desc_init(&desc, sizeof desc);
    snprintf(name, sizeof name, "%d", i);
    snprintf(previous, sizeof previous, "%d", i - 1);
    desc.name = name, desc.after = &after, desc.after_count = i > 1, desc.run = count_call, desc.user = &calls;
    MUST(aura_scheduler_add_system(scheduler, &desc, NULL));
  }
  MUST(aura_scheduler_frame(scheduler, STEP, 0));
  REQUIRE(calls == length);
  MUST(aura_scheduler_destroy(scheduler));
}

static aura_status_t count_command(void *user, const aura_command_t *command) {
  (void)command;
  ++*(long *)user;
  return AURA_OK;
}

static void push_and_take(void *commands, long count) {
  long seen = 0;
  for (long i = 0; i < count; i++) {
    MUST(aura_commands_push(commands, 1, &i, sizeof i));
    MUST(aura_commands_take(commands, 0, count_command, &seen));
  }
  REQUIRE(seen == count);
}

static void dispatch(void) {
  world_t none = make_world(0), some = make_world(1000), still = make_world(10000), churned = make_world(10000);
  bench_t aura = {frames, &some, 0}, base = {bare_frames, &some, 0};
  bench_pair(&aura, &base, 200, 300);
  REQUIRE(some.calls[999] == 2 * 200 * 300);
  bench_report("frame of 1,000 systems", aura.ns, "ns", "bare loop", base.ns, 1.25);

  aura.user = &none, base.run = clock_reads;
  bench_pair(&aura, &base, 5000, 300);
  bench_report("empty frame", aura.ns, "ns", "clock read", base.ns, 4);

  aura = (bench_t){churned_frames, &churned, 0}, base = (bench_t){frames, &still, 0};
  bench_pair(&aura, &base, 400, 30);
  bench_report("add one and remove one among 10,000", aura.ns, "ns", "still frame", base.ns, 2);
  free_world(&none), free_world(&some), free_world(&still), free_world(&churned);
}

static void planning(void) {
  int long_chain = 100000, short_chain = 10000;
  bench_t large = {chain, &long_chain, 0}, small = {chain, &short_chain, 0};
  bench_pair(&large, &small, 1, 5);
  bench_report("chain of 100,000, per system", large.ns / long_chain, "ns", "chain of 10,000", small.ns / short_chain, 3);
}

static aura_id_t add_group(aura_scheduler_t *scheduler, const char *name) {
  aura_group_desc_t desc;
  aura_id_t id;
  aura_group_desc_init(&desc, sizeof desc);
  desc.name = name;
  MUST(aura_scheduler_add_group(scheduler, &desc, &id));
  return id;
}

/* `after` may be NULL. */
static aura_id_t add_member(world_t *world, int index, aura_id_t group, const char *after) {
  aura_system_desc_t desc;
  aura_id_t id;
  aura_system_desc_init(&desc, sizeof desc);
  desc.group = group, desc.after = &after, desc.after_count = after != NULL;
  desc.run = count_call, desc.user = &world->calls[index];
  MUST(aura_scheduler_add_system(world->scheduler, &desc, &id));
  return id;
}

/* Plans and runs a group of some size, and as many systems that name it. */
static void named_group(void *user, long count) {
  int size = *(int *)user;
  world_t world = make_world(0);
  aura_id_t group = add_group(world.scheduler, "level");
  for (int i = 0; i < size; i++) add_member(&world, 0, 0, "level"), add_member(&world, 0, group, NULL);
  frames(&world, count);
  REQUIRE(world.calls[0] == 2 * size * count);
  free_world(&world);
}

/* Each frame has to plan the phase again, because the system that comes and goes has a dependency. */
static void replanned_frames(void *user, long count) {
  world_t *world = user;
  while (count-- > 0) {
    aura_id_t id = add_member(world, 0, 0, "system#1");
    frames(world, 1);
    MUST(aura_scheduler_remove_system(world->scheduler, id));
  }
}

static void groups(void) {
  world_t grouped = make_world(1000), loose = make_world(1000);
  aura_id_t group = 0;
  for (int i = 0; i < grouped.count; i++) {
    if (i % 10 == 0) group = add_group(grouped.scheduler, NULL);
    MUST(aura_scheduler_remove_system(grouped.scheduler, grouped.ids[i]));
    add_member(&grouped, i, group, NULL);
  }
  bench_t a = {frames, &grouped, 0}, b = {frames, &loose, 0};
  bench_pair(&a, &b, 200, 100);
  REQUIRE(grouped.calls[999] == loose.calls[999]);
  bench_report("frame of 1,000 systems in 100 groups", a.ns, "ns", "no groups", b.ns, 1.1);
  free_world(&grouped), free_world(&loose);

  int large = 20000, small = 2000;
  a = (bench_t){named_group, &large, 0}, b = (bench_t){named_group, &small, 0};
  bench_pair(&a, &b, 1, 5);
  bench_report("20,000 name a group of 20,000, per pair", a.ns / large, "ns", "2,000 of 2,000", b.ns / small, 3);

  world_t emptied = make_world(200000), fresh = make_world(1);
  frames(&emptied, 1);
  for (int i = 1; i < emptied.count; i++) MUST(aura_scheduler_remove_system(emptied.scheduler, emptied.ids[i]));
  a = (bench_t){replanned_frames, &emptied, 0}, b = (bench_t){replanned_frames, &fresh, 0};
  bench_pair(&a, &b, 200, 30);
  bench_report("planning two systems after 200,000", a.ns, "ns", "a new scheduler", b.ns, 1.25);
  free_world(&emptied), free_world(&fresh);
}

static void set_ticks(void *user, long count) {
  while (count-- > 0) MUST(aura_scheduler_set_tick(((world_t *)user)->scheduler, (uint64_t)count % 2));
}

static void tick_jumps(void) {
  world_t worlds[2] = {make_world(0), make_world(0)};
  for (int i = 0; i < 2; i++) {
    aura_commands_t *commands;
    MUST(aura_scheduler_commands(worlds[i].scheduler, &commands));
    for (int n = 0; n < (i == 0 ? 50000 : 1); n++) {
      MUST(aura_commands_push(commands, 1, NULL, 0));
      MUST(aura_commands_push_at(commands, (uint64_t)n, 1, NULL, 0));
    }
  }
  bench_t many = {set_ticks, &worlds[0], 0}, few = {set_ticks, &worlds[1], 0};
  bench_pair(&many, &few, 200, 30);
  bench_report("set_tick with 100,000 commands waiting", many.ns, "ns", "two waiting", few.ns, 1.25);
  free_world(&worlds[0]), free_world(&worlds[1]);
}

static void waiting_work(void) {
  aura_commands_t *full, *empty;
  MUST(aura_commands_create(&full));
  MUST(aura_commands_create(&empty));
  for (uint64_t tick = 1; tick < 900000; tick++) MUST(aura_commands_push_at(full, tick, 1, &tick, sizeof tick));
  bench_t many = {push_and_take, full, 0}, few = {push_and_take, empty, 0};
  bench_pair(&many, &few, 5000, 50);
  bench_report("push and take with 900,000 ahead", many.ns, "ns", "none ahead", few.ns, 1.25);
  MUST(aura_commands_destroy(full));
  MUST(aura_commands_destroy(empty));

  world_t crowded = make_world(0), quiet = make_world(0);
  aura_timer_desc_t timer;
  aura_timer_desc_init(&timer, sizeof timer);
  timer.run = count_call, timer.user = quiet.calls, timer.delay_seconds = 1e6;
  MUST(aura_scheduler_add_timer(quiet.scheduler, &timer, NULL));
  for (int i = 0; i < 100000; i++) MUST(aura_scheduler_add_timer(crowded.scheduler, &timer, NULL));
  many = (bench_t){frames, &crowded, 0}, few = (bench_t){frames, &quiet, 0};
  bench_pair(&many, &few, 5000, 50);
  bench_report("frame with 100,000 timers waiting", many.ns, "ns", "one waiting", few.ns, 1.25);
  free_world(&crowded), free_world(&quiet);
}

static void idle_memory(void) {
#ifdef __GLIBC__
  enum { ROOMS = 10000 };
  static aura_scheduler_t *rooms[ROOMS];
  size_t before = mallinfo2().uordblks + mallinfo2().hblkhd;
  for (int i = 0; i < ROOMS; i++) {
    MUST(aura_scheduler_create(NULL, &rooms[i]));
    MUST(aura_scheduler_frame(rooms[i], STEP, 0));
  }
  size_t held = mallinfo2().uordblks + mallinfo2().hblkhd - before;
  bench_report("idle scheduler, with its handles", (double)held / ROOMS, "B", "limit", 4096, 1);
  for (int i = 0; i < ROOMS; i++) MUST(aura_scheduler_destroy(rooms[i]));
#else
  puts("idle scheduler: not measured; it needs glibc's mallinfo2");
#endif
}

int main(void) {
  idle_memory();
  dispatch();
  planning();
  groups();
  tick_jumps();
  waiting_work();
  return 0;
}
