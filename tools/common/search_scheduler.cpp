#include "tools/common/search_scheduler.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "engine/base/threads.h"

namespace starsieve {

void SearchScheduler::start(std::int64_t samples, std::size_t searches_left, Task task) {
  std::size_t threads = 0;
  {
    std::unique_lock lock(mutex_);
    freed_.wait(lock,
                [&] { return (threads = threads_to_start_with(samples, searches_left)) > 0; });
    ++running_;
    threads_in_use_ += threads;
  }
  tasks_.remove_if([](const std::future<void>& running) {
    return running.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  auto running = [this, threads, task = std::move(task)]() mutable {
    std::exchange(task, nullptr)(threads);  // what it holds is freed before the next one starts
    const std::lock_guard lock(mutex_);
    --running_;
    threads_in_use_ -= threads;
    freed_.notify_one();
  };
  tasks_.push_back(start_async(std::move(running)));
}

// 0 if it has to wait.
std::size_t SearchScheduler::threads_to_start_with(std::int64_t samples,
                                                   std::size_t searches_left) const {
  const auto share_of = [&](std::size_t searches) {
    return std::max<std::size_t>(threads_ / searches, 1);
  };
  // A search on a card mostly sleeps, so the cards decide how many run, however few the threads.
  if (const std::size_t at_once = backends_.gpu_searches_at_once(); at_once > 0) {
    return running_ < at_once ? share_of(std::min(at_once, running_ + searches_left)) : 0;
  }
  // A large workunit fills every thread, and one at a time keeps memory low. Small ones have too
  // little work in a batch for that, so they share the threads out.
  constexpr std::int64_t kSmallSamples = std::int64_t{1} << 18;
  const bool small = samples <= kSmallSamples && backends_.first() != Backend::cuda;
  const std::size_t wanted = small ? share_of(searches_left) : threads_;
  return threads_in_use_ + wanted <= threads_ ? wanted : 0;
}

}  // namespace starsieve
