// The line that a source draws in time and frequency, and which detections it explains.
#pragma once

#include <span>

#include "sources/hit.h"

namespace starsieve::sources {

class Track {
 public:
  using Members = std::span<const Hit* const>;

  // Through the source's strongest detection. Frequencies repeat every `band` Hz.
  Track(const Hit& leader, double band);

  // Whether the source passes through a weaker detection, and is strong enough to have caused it.
  bool explains(const Hit& other) const;

  // Takes the line's slope and width from the spikes among `members`, where they show the leader
  // alone to mislead. Returns whether the line has changed.
  bool learn_from(Members members);

  bool fitted() const { return fitted_; }
  double rate() const { return rate_; }
  double rate_error() const { return rate_error_; }
  double freq_at(double time) const { return freq_ + rate_ * (time - time_); }

 private:
  double gap_to(const Hit& other) const;
  bool is_wide() const;
  double sweep_of(const Hit& other) const;
  double power_in(const Hit& other, double mismatch) const;
  bool explains_echo(const Hit& echo) const;
  bool fit_line(Members members);
  double width_of(Members members) const;

  Hit leader_;
  double band_;
  double time_;        // s
  double freq_;        // Hz, at time_
  double rate_;        // Hz/s
  double rate_error_;  // Hz/s
  double width_;       // Hz to either side
  bool fitted_ = false;
};

}  // namespace starsieve::sources
