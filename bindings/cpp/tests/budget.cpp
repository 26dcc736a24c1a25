#include "support.hpp"

namespace {

/// Only the members that a queue must have. A unit takes a millisecond.
struct Plain {
  std::size_t pending() const { return left; }
  std::size_t run(aura::Deadline deadline) {
    std::size_t ran = 0;
    do {
      *now += 1ms;
      ran++;
    } while (--left > 0 && !deadline.passed());
    return ran;
  }

  std::chrono::nanoseconds* now;
  std::size_t left;
};

struct Full {
  aura::Result<int> pending(std::uint64_t) { return 1; }
  aura::Result<int> run(const aura::Deadline&) { return aura::Error("jammed"); }
  void flush() { log->push_back("flush"); }
  void attach() { log->push_back("attach"); }
  void detach() { log->push_back("detach"); }

  Lines* log;
  Token token;
};

}  // namespace

TEST_CASE_FIXTURE(Rig, "a lent queue is drained within the budget") {
  Plain queue{&now, 100};
  const aura::BudgetView budget = scheduler.budget();
  const auto added =
      budget.add_queue(aura::QueueConfig("plain").priority(aura::Priority::high).min_every_frames(2), &queue);
  CHECK_OK(scheduler.frame(10ms));
  CHECK(queue.left == 96);
  const auto stats = budget.queue_stats(*added).value();
  CHECK((stats.ran_units == 4 && stats.pending == 96 && stats.spent == 4ms));
  Lines names;
  CHECK_OK(budget.queues([&](const aura::QueueInfo& info) {
    CHECK((info.id == aura::Id(*added) && info.phase == aura::Phase::idle && info.priority == AURA_PRIORITY_HIGH));
    names.emplace_back(info.name);
  }));
  CHECK(names == Lines{"plain"});
  CHECK_OK(budget.set_target(16ms));
  CHECK((budget.target().value() == 16ms && budget.stats()->target == 16ms));
  CHECK_OK(budget.set_unbounded(true));
  CHECK_OK(scheduler.frame(10ms));
  CHECK((queue.left == 0 && budget.stats()->unbounded));
  CHECK_OK(budget.remove_queue(*added));
  CHECK(budget.add_queue({}, std::shared_ptr<Plain>()).code() == Code::invalid_argument);
}

TEST_CASE_FIXTURE(Rig, "a given queue gets its optional members called, and is freed") {
  const auto budget =
      aura::Budget::create(
          aura::BudgetConfig().time(2ms).clock([&] { return now; }).on_error([&](const aura::Failure& failure) {
            log.emplace_back(failure.message);
          }))
          .value();
  const auto shared = std::make_shared<Plain>(Plain{&now, 50});
  CHECK_OK(budget.add_queue(aura::QueueConfig().phase(Phase::scene), Full{&log, Token(&freed)}));
  CHECK_OK(budget.add_queue(aura::QueueConfig().drain_whole(), shared));
  CHECK_OK(budget.begin_frame());
  CHECK_OK(budget.drain(Phase::scene));
  CHECK_OK(budget.drain());
  CHECK((shared->left == 0 && budget.stats()->time == 2ms));
  CHECK_OK(budget.flush_all());
  CHECK_OK(budget.dispose());
  CHECK(log == Lines{"attach", "jammed", "flush", "detach"});
  CHECK((freed == 1 && shared.use_count() == 1));
}

TEST_CASE_FIXTURE(Rig, "jobs run a step at a time") {
  const auto jobs = aura::Jobs::create(scheduler.budget(), aura::QueueConfig("jobs")).value();
  CHECK_OK(jobs.push([this, left = 6, token = Token(&freed)]() mutable {
    now += 1ms;
    return --left > 0 ? aura::JobStep::again : aura::JobStep::done;
  }));
  CHECK_OK(jobs.push([&] { log.push_back("once"); }));
  CHECK_OK(jobs.push([]() -> aura::Result<aura::JobStep> { return aura::Error("broke"); }));
  const auto waiting = jobs.push([] { return aura::JobStep::next_frame; });
  CHECK_OK(scheduler.frame(10ms));
  CHECK(jobs.pending().value() == 4);
  CHECK(scheduler.budget().queue_stats(jobs.queue_id().value())->ran_units == 4);
  CHECK_OK(jobs.flush());
  CHECK((freed == 1 && log == Lines{"once"}));
  REQUIRE(failures.size() == 1);
  CHECK((contains(failures[0], "queue:jobs") && contains(failures[0], "broke")));
  CHECK_OK(jobs.cancel(*waiting));
  CHECK_OK(jobs.dispose());
  CHECK(jobs.push([] {}).code() == Code::disposed);
}
