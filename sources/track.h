// The line that a source draws in time and frequency, and which detections it explains.
#pragma once

#include <span>

#include "tools/report/detection.h"

namespace starsieve::report {

class Track {
 public:
  using Members = std::span<const Detection* const>;

  // Through the source's strongest detection. Frequencies repeat every `band` Hz.
  Track(const Detection& leader, double band);

  // Whether the source passes through a weaker detection, and is strong enough to have caused it.
  bool explains(const Detection& other) const;

  // Takes the line's slope and width from the spikes among `members`, where they show the leader
  // alone to mislead. Returns whether the line has changed.
  bool learn_from(Members members);

  bool fitted() const { return fitted_; }
  double rate() const { return rate_; }
  double rate_error() const { return rate_error_; }
  double freq_at(double time) const { return freq_ + rate_ * (time - time_); }

 private:
  double gap_to(const Detection& other) const;
  bool is_wide() const;
  double sweep_of(const Detection& other) const;
  double power_in(const Detection& other, double mismatch) const;
  bool explains_echo(const Detection& echo) const;
  bool fit_line(Members members);
  double width_of(Members members) const;

  Detection leader_;
  double band_;
  double time_;        // s
  double freq_;        // Hz, at time_
  double rate_;        // Hz/s
  double rate_error_;  // Hz/s
  double width_ = 0;   // Hz to either side
  bool fitted_ = false;
};

}  // namespace starsieve::report
