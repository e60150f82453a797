// The straight line that a source draws in time and frequency, and which detections it explains.
#pragma once

#include <span>

#include "tools/report/detection.h"

namespace starsieve::report {

class Track {
 public:
  // Through the source's strongest detection. Frequencies repeat every `band` Hz.
  Track(const Detection& leader, double band);

  // Whether the source passes through a weaker detection, and is strong enough to have caused it.
  bool explains(const Detection& other) const;

  // Takes the line through the spikes among `members`, if they fix it better than the leader does.
  // That finds the drift of a source that overflowed its result before the search reached its rate.
  bool refit(std::span<const Detection* const> members);

  bool fitted() const { return fitted_; }
  double rate() const { return rate_; }
  double rate_error() const { return rate_error_; }
  double freq_at(double time) const { return freq_ + rate_ * (time - time_); }

 private:
  double gap_to(const Detection& other) const;
  double power_in(const Detection& other, double mismatch) const;

  Detection leader_;
  double band_;
  double time_;        // s
  double freq_;        // Hz, at time_
  double rate_;        // Hz/s
  double rate_error_;  // Hz/s
  bool fitted_ = false;
};

}  // namespace starsieve::report
