// Taskflow: a graph that is built once and run for each frame.
#include <cstddef>
#include <cstdint>
#include <taskflow/taskflow.hpp>
#include <vector>

struct Flow {
  explicit Flow(std::size_t threads) : executor(threads) {}

  tf::Executor executor;
  tf::Taskflow graph;
  std::vector<tf::Task> tasks;
};

extern "C" {

const char *taskflow_version() { return tf::version(); }

Flow *taskflow_new(std::size_t threads) { return new Flow(threads); }

void taskflow_end(Flow *flow) { delete flow; }

void taskflow_add(Flow *flow, int (*run)(const void *, const void *), const void *user, const std::size_t *after,
                  std::size_t after_count) {
  tf::Task task = flow->graph.emplace([=] { run(user, nullptr); });
  for (std::size_t i = 0; i < after_count; i++) task.succeed(flow->tasks[after[i]]);
  flow->tasks.push_back(task);
}

void taskflow_frames(Flow *flow, std::uint64_t frames) {
  while (frames-- > 0) flow->executor.run(flow->graph).wait();
}
}
