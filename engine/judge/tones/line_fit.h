// Finds the line along which the powers of a baseband's spectra add up highest, off any grid.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/judge/tones/baseband.h"

namespace starsieve::tones {

// Equal runs of a baseband's samples, end to end. Each gives one spectrum.
struct Spectra {
  // As many as fit, and at least one. `length` is a power of two, and no more than the baseband's.
  Spectra(const Baseband& baseband, Interval during, int length);

  int start(int index) const { return first + index * length; }
  double middle(int index) const { return begin + (index + 0.5) * seconds; }
  bool is_left_out(int index) const { return std::ranges::binary_search(left_out, index); }

  int length;
  int count;
  int first;
  double begin;  // s
  double seconds;
  std::vector<int> left_out;  // in order; they count for nothing
};

// Has the baseband follow the best line that stays within about `reach` Hz of its own.
void fit_line(Baseband& baseband, const Spectra& spectra, double reach, const Fft& fft);

// [polarisation][spectrum], on the baseband's line and in units of the noise.
std::vector<std::vector<double>> powers_on_line(const Baseband& baseband, const Spectra& spectra);

}  // namespace starsieve::tones
