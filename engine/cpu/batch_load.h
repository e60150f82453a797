// The work that the data add to a batch, beyond modelled_seconds. It is counted and not timed, so
// that a pause or a busy host does not shorten the batches.
#pragma once

#include <limits>

#include "engine/screen/batch_too_long.h"

namespace starsieve::cpu {

// Seconds of one core. Each is about twice the screen's own, as the judge often does the work
// again.
inline constexpr double kSecondsASpectrumSample = 8e-9;  // transformed in single precision
inline constexpr double kSecondsASeriesSample = 2e-9;    // summed into one bin
inline constexpr double kSecondsACheckedValue = 2e-8;    // of a series that a gate let through
inline constexpr double kSecondsAFoldedValue = 4e-10;    // in single precision
inline constexpr double kSecondsAFold = 1e-7;            // whatever its size

// One thread's.
class BatchLoad {
 public:
  static constexpr double kNoLimit = std::numeric_limits<double>::infinity();

  void start(double most_seconds) {
    seconds_ = 0;
    most_seconds_ = most_seconds;
  }
  void add(double seconds) {
    seconds_ += seconds;
    if (seconds_ > most_seconds_) throw BatchTooLong();
  }
  double seconds() const { return seconds_; }

 private:
  double seconds_ = 0;
  double most_seconds_ = kNoLimit;
};

}  // namespace starsieve::cpu
