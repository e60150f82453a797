// Runs a task for each workunit, side by side.
#pragma once

#include <future>
#include <memory>
#include <utility>

#include "engine/base/run_control.h"
#include "tools/common/search_scheduler.h"
#include "tools/survey/options.h"

namespace starsieve::survey {

// One thread calls it.
class Workers {
 public:
  Workers(const Options& options, RunControl& run_control)
      : control(run_control), backends(options.backend), scheduler_(backends, options.threads) {}

  // Waits for room. `task` is given its threads, and `left` counts it among those still to come.
  template <typename Task>
  auto start(std::size_t left, Task task) {
    using Outcome = std::invoke_result_t<Task, std::size_t>;
    auto promise = std::make_shared<std::promise<Outcome>>();
    std::future<Outcome> outcome = promise->get_future();
    // Part of each search is serial, so they share the threads out as small ones do.
    scheduler_.start(0, left, [promise, task = std::move(task)](std::size_t threads) {
      try {
        promise->set_value(task(threads));
      } catch (...) {
        promise->set_exception(std::current_exception());
      }
    });
    return outcome;
  }

  // Ends the tasks, after which what they refer to may go.
  void abandon() {
    control.request_stop();
    scheduler_.wait_for_all();
  }

  RunControl& control;
  Backends backends;

 private:
  SearchScheduler scheduler_;
};

}  // namespace starsieve::survey
