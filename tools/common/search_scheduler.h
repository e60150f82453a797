// Runs searches side by side, as far as that keeps the cards or the cores busy.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <future>
#include <list>
#include <mutex>

#include "tools/common/backends.h"

namespace starsieve {

// One thread calls it.
class SearchScheduler {
 public:
  // Is given the threads that it may use, and must not throw.
  using Task = std::function<void(std::size_t threads)>;

  SearchScheduler(const Backends& backends, std::size_t threads)
      : backends_(backends), threads_(threads) {}

  // Waits for room for a search of so many samples, and starts `task` on a thread of its own.
  // `searches_left` includes this one.
  void start(std::int64_t samples, std::size_t searches_left, Task task);

  void wait_for_all() { tasks_.clear(); }

 private:
  std::size_t threads_to_start_with(std::int64_t samples, std::size_t searches_left) const;

  const Backends& backends_;
  const std::size_t threads_;
  std::mutex mutex_;
  std::condition_variable freed_;
  std::size_t running_ = 0;
  std::size_t threads_in_use_ = 0;
  std::list<std::future<void>> tasks_;  // destroying one waits for it
};

}  // namespace starsieve
