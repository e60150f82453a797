// The narrow band about a line, as samples in which the line lies still at 0 Hz. They come from a
// few cells in each row of the plane, and so cost little.
#pragma once

#include <span>
#include <vector>

#include "engine/judge/tones/plane.h"

namespace starsieve::tones {

// Moves a tone on `line` to 0 Hz. Time 0 is at the first sample.
void stop_line(std::span<Sample> samples, Line line, double sample_rate);

class Baseband {
 public:
  // `bins` of the plane wide, a power of two, and at least `during` long. `power` is that of the
  // tone on the line, in a cell of the plane.
  Baseband(const Plane& plane, Line line, Interval during, int bins, double power);

  // Has another line, close to the last, lie still.
  void follow(Line line);
  Line line() const { return line_; }

  double sample_rate() const { return sample_rate_; }
  // Hz to either side, within which a tone is whole.
  double reach() const;
  double time_of(double sample) const { return begin_ + sample / sample_rate_; }
  int sample_at(double time) const;
  int size() const { return static_cast<int>(samples_[0].size()); }
  int polarisations() const { return static_cast<int>(samples_.size()); }
  std::span<const Sample> samples(int polarisation) const { return samples_[polarisation]; }

  // One over the power that the floor gives noise in these samples; 0 if there is none.
  double weight(int polarisation, int first, int end) const;

  // Takes samples like these out of the plane.
  void subtract(Plane& plane, int polarisation, std::vector<Sample> part) const;

 private:
  int hop() const { return bins_ / 2; }
  Line from_first_sample(Line line) const { return {line.at(begin_), line.drift}; }

  int bins_;
  int first_row_;
  double begin_;
  double sample_rate_;
  Line line_;
  std::vector<int> lowest_bins_;  // by row
  std::vector<std::vector<Sample>> samples_;
  std::vector<std::vector<float>> noise_;  // by row
};

}  // namespace starsieve::tones
