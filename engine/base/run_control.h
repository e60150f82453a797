// How the outside world pauses or stops a search, within a fraction of a second.
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <thread>

namespace starsieve {

class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "the search was stopped"; }
};

// The requests only store to lock-free atomics, so a signal handler may make them.
class RunControl {
 public:
  void request_stop() { stop_ = true; }
  void set_paused(bool paused) { paused_ = paused; }
  bool stop_requested() const { return stop_; }

  // Every working thread calls this often. It sleeps through a pause, and throws on a stop.
  void pass() const {
    while (paused_ && !stop_) std::this_thread::sleep_for(std::chrono::milliseconds(50));
    if (stop_) throw Interrupted();
  }

 private:
  std::atomic<bool> stop_ = false;
  std::atomic<bool> paused_ = false;
};

}  // namespace starsieve
