// How a tone's power lies across its line.
#pragma once

#include <vector>

#include "engine/judge/tones/baseband.h"
#include "engine/judge/tones/piece.h"

namespace starsieve::tones {

class Profile {
 public:
  // From overlapping spectra of `length` samples. The baseband has to outlive it.
  Profile(const Baseband& baseband, Interval on, int length, const Fft& fft);

  // Hz from the line: the strip that holds the tone, and what leaks from it.
  Interval extent() const;
  // Whether the tone may go on beyond the baseband's edge.
  bool fills_baseband() const { return lowest_ == -reach_ || highest_ == reach_; }
  // Whether it is loud, and on its line for three quarters of the time.
  bool is_steady() const;

  // Whether, at that time, the strip holds something louder that is only passing through.
  bool is_invaded(Interval during) const;

  // The whole strip's, as it would be with nothing passing through.
  double energy() const;
  double energy_noise() const;
  std::vector<Piece::Point> points() const;

  // Takes the strip out of the plane.
  void subtract(Plane& plane) const;

 private:
  double power(int row, int bin) const {
    return powers_[static_cast<std::size_t>(row - first_row_) * (2 * reach_ + 1) + bin + reach_];
  }
  int rows() const { return end_row_ - first_row_; }
  double bin_hertz() const { return baseband_.sample_rate() / stfts_[0].block(); }
  int edge(int direction) const;
  int edge_of_steady(int direction) const;
  double excess(int row, int lowest, int highest) const;
  void find_invaders();

  const Baseband& baseband_;
  std::vector<Stft> stfts_;
  int first_row_;
  int end_row_;
  int reach_;
  std::vector<double> powers_;  // in units of the noise, and the mean of the polarisations
  int lowest_;
  int highest_;
  std::vector<bool> invaded_;  // by row, from the first
};

}  // namespace starsieve::tones
