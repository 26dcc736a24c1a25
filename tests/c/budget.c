/* Deferred queues under the plain quota, on a budget that has no scheduler. */
#include "test.h"

/* Units that take `unit_ms` each on the test clock. */
typedef struct {
  const char *name;
  uint64_t left, unit_ms;
  aura_status_t (*during_run)(void);
  aura_id_t id;
} pile_t;

static aura_budget_t *budget;
static const aura_deadline_t *last_deadline;

static void log_for(const char *prefix, const pile_t *pile) {
  char word[64];
  snprintf(word, sizeof word, "%s%s", prefix, pile->name);
  log_word(word);
}

static uint64_t pile_pending(void *user, uint64_t frame) {
  (void)frame;
  return ((pile_t *)user)->left;
}

static aura_status_t pile_run(void *user, const aura_deadline_t *deadline, uint64_t *ran_units) {
  pile_t *pile = (pile_t *)user;
  char word[64];
  last_deadline = deadline;
  do {
    test.now += pile->unit_ms * MILLISECOND;
    ++*ran_units;
  } while (--pile->left > 0 && !aura_deadline_passed(deadline));
  aura_status_t status = pile->during_run ? pile->during_run() : AURA_OK;
  snprintf(word, sizeof word, "%s*%d", pile->name, (int)*ran_units);
  log_word(word);
  return status;
}

static void pile_detach(void *user) { log_for("-", (pile_t *)user); }
static void pile_release(void *user) { log_for("~", (pile_t *)user); }

static aura_status_t enrol(pile_t *pile, int32_t priority, double reserve_ms) {
  aura_queue_vtable_t vtable = {.struct_size = sizeof vtable, .pending = pile_pending, .run = pile_run, .detach = pile_detach};
  aura_queue_desc_t desc;
  aura_queue_desc_init(&desc, sizeof desc);
  desc.name = pile->name;
  desc.priority = priority;
  desc.reserve_ms = reserve_ms;
  desc.vtable = &vtable;
  desc.user = pile;
  desc.release = pile_release;
  return aura_budget_register(budget, &desc, &pile->id);
}

static void open_budget(void) {
  aura_budget_desc_t desc;
  aura_budget_desc_init(&desc, sizeof desc);
  desc.clock = test_clock;
  desc.on_error = log_error;
  EXPECT_OK(aura_budget_create(&desc, &budget));
}

static void drain(int frames) {
  while (frames-- > 0) {
    EXPECT_OK(aura_budget_drain(budget, AURA_PHASE_IDLE));
    log_word("|");
  }
}

static aura_queue_stats_t record_of(const pile_t *pile) {
  aura_queue_stats_t stats;
  memset(&stats, 0, sizeof stats);
  EXPECT_OK(aura_budget_queue_stats(budget, pile->id, &stats, sizeof stats));
  return stats;
}

static void a_starved_queue_is_forced_every_fourth_frame(void) {
  pile_t low = {.name = "low", .left = 9}, high = {.name = "high", .left = 99, .unit_ms = 1}, none = {.name = "none"};
  open_budget();
  EXPECT_OK(enrol(&low, AURA_PRIORITY_LOW, 0));
  EXPECT_OK(enrol(&none, AURA_PRIORITY_HIGH, 2));
  EXPECT_OK(enrol(&high, AURA_PRIORITY_HIGH, 0));
  drain(5);
  EXPECT_LOG("high*4 | high*4 | high*4 | high*4 low*1 | high*4 |");
  aura_queue_stats_t stats = record_of(&low);
  EXPECT(stats.pending == 8 && stats.forced == 1 && stats.frames_waiting == 1 && stats.max_frames_waiting == 3);
  EXPECT(record_of(&high).spent_ms == 20 && record_of(&high).ran_units == 20 && record_of(&high).pending == 79);
  EXPECT(aura_deadline_passed(last_deadline) && aura_deadline_passed(NULL));
  EXPECT_OK(aura_budget_dispose(budget));
  EXPECT_LOG("-none ~none -high ~high -low ~low");
  EXPECT_STATUS(AURA_ERR_DISPOSED, enrol(&low, 0, 0));
  EXPECT_OK(aura_budget_destroy(budget));
  EXPECT_LOG("");
}

static void debt_is_capped_and_never_cuts_a_reserve(void) {
  pile_t big = {.name = "big", .left = 9, .unit_ms = 30}, kept = {.name = "kept", .left = 99, .unit_ms = 1};
  aura_budget_stats_t stats;
  open_budget();
  EXPECT_OK(enrol(&big, 9, 0));
  EXPECT_OK(enrol(&kept, 1, 2));
  drain(1);
  EXPECT_OK(aura_budget_stats(budget, &stats, sizeof stats));
  EXPECT(stats.ms == 4 && stats.spent_ms == 32 && stats.debt_ms == 4);
  drain(2);
  EXPECT_LOG("big*1 kept*2 | kept*2 | big*1 kept*2 |");
  EXPECT_OK(aura_budget_destroy(budget));
}

static void reserves_must_fit_and_queues_must_differ(void) {
  pile_t a = {.name = "a"}, b = {.name = "b"}, twin = {.name = "a"};
  open_budget();
  EXPECT_OK(enrol(&a, 0, 3));
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "reserve_ms", enrol(&b, 0, 1.5));
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "reserve_ms", aura_budget_set_ms(budget, 2));
  EXPECT_STATUS(AURA_ERR_DUPLICATE, enrol(&twin, 0, 0));
  a.name = "renamed";
  EXPECT_ERROR(AURA_ERR_DUPLICATE, "same run and user", enrol(&a, 0, 0));
  EXPECT_ERROR(AURA_ERR_INVALID_ARGUMENT, "SCENE or IDLE", aura_budget_drain(budget, AURA_PHASE_UPDATE));
  EXPECT_LOG("");
  EXPECT_OK(aura_budget_set_ms(budget, 4.5));
  EXPECT_OK(enrol(&b, 0, 1.5));
  EXPECT_OK(aura_budget_destroy(budget));
}

static aura_status_t flush_again(void) { return aura_budget_flush_all(budget); }

static void unbounded_and_flush_call_each_queue_once(void) {
  pile_t good = {.name = "good", .left = 50, .unit_ms = 1}, bad = {.name = "bad", .left = 7, .during_run = flush_again};
  aura_budget_stats_t stats;
  open_budget();
  EXPECT_OK(enrol(&bad, 0, 0));
  EXPECT_OK(enrol(&good, 0, 0));
  EXPECT_OK(aura_budget_flush_all(budget));
  EXPECT_LOG("bad*7 !queue:bad good*50");
  EXPECT(record_of(&bad).ran_units == 0);
  good.left = 60;
  EXPECT_OK(aura_budget_set_unbounded(budget, 1));
  EXPECT_OK(aura_budget_begin_frame(budget));
  drain(1);
  EXPECT_LOG("good*60 |");
  EXPECT_OK(aura_budget_stats(budget, &stats, sizeof stats));
  EXPECT(stats.unbounded && stats.spent_ms == 60 && stats.debt_ms == 0);
  EXPECT_OK(aura_budget_destroy(budget));
}

static pile_t leaver;
static aura_status_t leave(void) { return aura_budget_unregister(budget, leaver.id); }

static void a_queue_that_unregisters_itself_is_detached_after_it_returns(void) {
  pile_t next = {.name = "next", .left = 1};
  leaver = (pile_t){.name = "leaver", .left = 1, .during_run = leave};
  open_budget();
  EXPECT_OK(enrol(&leaver, 0, 0));
  EXPECT_OK(enrol(&next, 0, 0));
  drain(1);
  EXPECT_LOG("leaver*1 -leaver ~leaver next*1 |");
  EXPECT_STATUS(AURA_ERR_NOT_FOUND, leave());
  EXPECT_OK(aura_budget_destroy(budget));
}

static void log_own_name(void *user) {
  aura_queue_stats_t stats;
  EXPECT_OK(aura_budget_queue_stats(budget, ((pile_t *)user)->id, &stats, sizeof stats));
  log_for("+", (pile_t *)user);
}

static void attach_can_use_the_id(void) {
  pile_t pile = {"early", 1, 1, NULL, 0};
  aura_queue_vtable_t vtable = {.struct_size = sizeof vtable, .pending = pile_pending, .run = pile_run, .attach = log_own_name};
  aura_queue_desc_t desc;
  aura_queue_desc_init(&desc, sizeof desc);
  desc.vtable = &vtable;
  desc.user = &pile;
  open_budget();
  EXPECT_OK(aura_budget_register(budget, &desc, &pile.id));
  EXPECT_LOG("+early");
  EXPECT_OK(aura_budget_destroy(budget));
}

static aura_status_t log_and_remove(void *user, const aura_queue_info_t *queue) {
  char word[64];
  (void)user;
  snprintf(word, sizeof word, "%s:%s:%d", queue->name, aura_phase_name(queue->phase), (int)queue->priority);
  log_word(word);
  return aura_budget_unregister(budget, queue->id);
}

static void queues_are_listed_in_the_order_that_they_drain(void) {
  pile_t low = {"low", 1, 1, NULL, 0}, high = {"high", 1, 1, NULL, 0};
  open_budget();
  EXPECT_OK(enrol(&low, -1, 0));
  EXPECT_OK(enrol(&high, 7, 0));
  EXPECT_OK(aura_budget_queues(budget, log_and_remove, NULL));
  EXPECT_LOG("high:IDLE:7 -high ~high low:IDLE:-1 -low ~low");
  EXPECT_OK(aura_budget_destroy(budget));
}

SUITE(budget, CASE(attach_can_use_the_id), CASE(queues_are_listed_in_the_order_that_they_drain),
      CASE(a_starved_queue_is_forced_every_fourth_frame), CASE(debt_is_capped_and_never_cuts_a_reserve),
      CASE(reserves_must_fit_and_queues_must_differ), CASE(unbounded_and_flush_call_each_queue_once),
      CASE(a_queue_that_unregisters_itself_is_detached_after_it_returns))
