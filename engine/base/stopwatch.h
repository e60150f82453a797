// Wall time, for progress and statistics.
#pragma once

#include <chrono>
#include <utility>

namespace starsieve {

class Stopwatch {
 public:
  double seconds() const { return Seconds(Clock::now() - start_).count(); }

  // The seconds so far, after which it starts again.
  double lap() {
    const Clock::time_point now = Clock::now();
    return Seconds(now - std::exchange(start_, now)).count();
  }

 private:
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;

  Clock::time_point start_ = Clock::now();
};

// Adds the time of a scope to a total, however the scope ends.
class ScopeTimer {
 public:
  explicit ScopeTimer(double& total_seconds) : total_seconds_(total_seconds) {}
  ScopeTimer(const ScopeTimer&) = delete;
  ScopeTimer& operator=(const ScopeTimer&) = delete;
  ~ScopeTimer() { total_seconds_ += watch_.seconds(); }

 private:
  double& total_seconds_;
  Stopwatch watch_;
};

}  // namespace starsieve
