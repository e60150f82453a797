// The threads that the judge and the CPU screen share.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace starsieve {

class ThreadPool {
 public:
  // `worker` is below size(), and no two tasks that run at once have the same one.
  using Task = std::function<void(std::size_t index, std::size_t worker)>;

  // The thread that calls for_each counts as one of `threads`.
  explicit ThreadPool(std::size_t threads);
  ~ThreadPool();

  std::size_t size() const { return helpers_.size() + 1; }

  // Starts task(0) … task(count - 1) in order and waits for them. After an exception no more are
  // started, and it is thrown here. Not re-entrant.
  void for_each(std::size_t count, const Task& task);

 private:
  void serve(std::size_t worker);
  void drain(const Task& task, std::size_t worker);
  void dismiss_helpers();

  std::mutex mutex_;
  std::condition_variable changed_;
  const Task* task_ = nullptr;
  std::size_t count_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::size_t round_ = 0;
  std::size_t busy_ = 0;
  bool closing_ = false;
  std::exception_ptr failure_;
  std::vector<std::thread> helpers_;
};

}  // namespace starsieve
