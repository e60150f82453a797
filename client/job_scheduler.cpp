#include "client/job_scheduler.h"

#include <chrono>
#include <utility>

#include "engine/base/threads.h"

namespace starsieve {

void JobScheduler::start(const std::function<std::size_t()>& threads_wanted,
                         std::function<void(std::size_t threads)> task) {
  std::size_t threads = 0;
  {
    std::unique_lock lock(mutex_);
    freed_.wait(lock, [&] { return (threads = threads_wanted()) <= free_; });
    free_ -= threads;
  }
  running_.remove_if([](const std::future<void>& running) {
    return running.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
  auto running = [this, threads, task = std::move(task)]() mutable {
    std::exchange(task, nullptr)(threads);  // what it holds is freed before the next one starts
    const std::lock_guard lock(mutex_);
    free_ += threads;
    freed_.notify_one();
  };
  running_.push_back(start_async(std::move(running)));
}

}  // namespace starsieve
