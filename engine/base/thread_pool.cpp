#include "engine/base/thread_pool.h"

#include <utility>

#include "engine/base/threads.h"

namespace starsieve {

ThreadPool::ThreadPool(std::size_t threads) {
  helpers_.reserve(threads);  // so that no running thread is dropped for want of room
  try {
    for (std::size_t worker = 1; worker < threads; ++worker) {
      helpers_.push_back(start_thread([this, worker] { serve(worker); }));
    }
  } catch (...) {
    dismiss_helpers();
    throw;
  }
}

ThreadPool::~ThreadPool() { dismiss_helpers(); }

void ThreadPool::dismiss_helpers() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  for (std::thread& helper : helpers_) helper.join();
}

void ThreadPool::for_each(std::size_t count, const Task& task) {
  if (count <= 1 || helpers_.empty()) {
    for (std::size_t index = 0; index < count; ++index) task(index, 0);
    return;
  }
  std::unique_lock lock(mutex_);
  task_ = &task;
  count_ = count;
  next_ = 0;
  ++round_;
  lock.unlock();
  changed_.notify_all();
  drain(task, 0);

  lock.lock();
  task_ = nullptr;  // a helper that has not woken yet need not be waited for
  changed_.wait(lock, [&] { return busy_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void ThreadPool::serve(std::size_t worker) {
  std::size_t served = 0;
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return closing_ || (task_ && round_ != served); });
    if (closing_) return;
    served = round_;
    ++busy_;
    const Task& task = *task_;
    lock.unlock();
    drain(task, worker);
    lock.lock();
    if (--busy_ == 0) changed_.notify_all();
  }
}

void ThreadPool::drain(const Task& task, std::size_t worker) {
  try {
    for (std::size_t index = next_++; index < count_; index = next_++) task(index, worker);
  } catch (...) {
    next_ = count_;
    const std::lock_guard lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
  }
}

}  // namespace starsieve
