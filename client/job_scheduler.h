// Runs tasks side by side, within a budget of threads.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <functional>
#include <future>
#include <list>
#include <mutex>

namespace starsieve {

class JobScheduler {
 public:
  explicit JobScheduler(std::size_t threads) : free_(threads) {}

  // Waits until `threads_wanted()` are free, asking again whenever a task ends, and starts `task`
  // with that many. Tasks must not throw.
  void start(const std::function<std::size_t()>& threads_wanted,
             std::function<void(std::size_t threads)> task);

  void wait_for_all() { running_.clear(); }

 private:
  std::mutex mutex_;
  std::condition_variable freed_;
  std::size_t free_;
  std::list<std::future<void>> running_;  // destroying one waits for it
};

}  // namespace starsieve
