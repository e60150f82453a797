// A workunit as a plane of time and frequency. Times are seconds from its first sample, and
// frequencies are hertz from its `base`.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/judge/tones/noise_floor.h"
#include "engine/judge/tones/stft.h"
#include "engine/plan/tone_plan.h"

namespace starsieve::tones {

struct Line {
  double at(double time) const { return start + drift * time; }

  double start = 0;  // Hz at time 0
  double drift = 0;  // Hz/s
};

struct Interval {
  double length() const { return end - begin; }
  double middle() const { return (begin + end) / 2; }

  double begin = 0;
  double end = 0;
};

struct Plane {
  struct Polarisation {
    Stft stft;
    NoiseFloor floor;
  };

  Plane(const WorkunitHeader& header, const TonePlan& plan, std::span<const Sample> samples);
  Plane(const Plane&) = delete;
  Plane& operator=(const Plane&) = delete;

  int rows() const { return polarisations[0].stft.rows(); }
  double row_seconds() const { return block / sample_rate / 2; }
  double bin_hertz() const { return sample_rate / block; }
  // The alias of a frequency that lies in the band.
  double wrapped(double freq) const;

  // In units of the noise, and the mean of the polarisations. A cell with no noise counts as 1.
  void powers(int row, std::span<float> out) const;
  float power(int row, int bin) const;

  // One over the median noise along a line, beside a tone of that power.
  double usual_weight(Line line, Interval during, double power) const;

  // Notes the cells that have lost noise to a strip about the line.
  void mark_taken(Line line, Interval during, double half_width);
  bool is_taken(Line line, Interval during) const;
  void measure_floors_again();

  // With noise of power 1, and in the layout of ToneInput.
  std::vector<Sample> whitened_samples(const TonePlan& plan) const;

  const double sample_rate;
  const double seconds;
  const double lowest;  // of the band
  const double max_drift;
  const int block;  // so short that the fastest tone moves about a bin in it
  const Fft fft;    // for every length up to the plan's
  std::vector<Polarisation> polarisations;

 private:
  int row_at(double time) const;
  double bin_at(Line line, int row) const { return line.at(row * row_seconds()) / bin_hertz(); }
  std::size_t place(int row, double bin) const;

  std::vector<std::uint8_t> taken_;
};

}  // namespace starsieve::tones
