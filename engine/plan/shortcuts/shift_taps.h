// Taps that turn a spectrum at one chirp rate into the spectrum at a nearby one.
//
// Within a spectrum, at x = -1 … 1, a change of rate multiplies the samples by a shift in frequency
// and by exp(i · bend · x²). A few neighbours of a spectrum taken at every half bin, each times a
// complex tap, amount to multiplying the samples by a function of x too. The taps are the least
// squares fit of the one function to the other.
#pragma once

#include <complex>
#include <cstdint>
#include <span>
#include <vector>

namespace starsieve {

struct TapSet {
  int count;
  int span;  // half bins from one choice of first tap to the next
  int fraction_bits;
  int bends_a_radian;
  double most_bend;  // radians
  double taper;      // the samples are multiplied by exp(taper · (x² - 1/3)) first
  double ridge;      // how much small taps are preferred to a close fit
  double error;      // rms, of the fit, the tables' spacing and 16-bit arithmetic together

  constexpr int fractions() const { return 1 << fraction_bits; }
  constexpr int bends_a_side() const { return static_cast<int>(most_bend * bends_a_radian) + 1; }
  // From the first tap to the frequency wanted, in half bins.
  constexpr double target(int fraction) const {
    return (count - 1 - span) / 2.0 + span * (fraction + 0.5) / fractions();
  }
};

// docs/margins.md derives both sets, and shift_taps_test.cpp measures their errors.
//
// For every bin of every step, so with as few taps as will do. The taper makes up for the rest.
inline constexpr TapSet kWaterfallTaps{.count = 5,
                                       .span = 1,
                                       .fraction_bits = 8,
                                       .bends_a_radian = 128,
                                       .most_bend = 0.5,
                                       .taper = 0.55,
                                       .ridge = 1e-7,
                                       .error = 0.0045};
// For the few places where a spike could be, over a much wider range of rates.
inline constexpr TapSet kSpikeTaps{.count = 16,
                                   .span = 2,
                                   .fraction_bits = 7,
                                   .bends_a_radian = 16,
                                   .most_bend = 3.15,
                                   .taper = 0,
                                   .ridge = 1e-3,
                                   .error = 0.02};

struct TapPlace {
  int first_half_bin;  // for bin 0
  int fraction;
};

// `shift` is in units of 2^-64 of the band.
constexpr TapPlace place_taps_log2(const TapSet& set, std::uint64_t shift, int log2_length) {
  const int half_bin_bits = 63 - log2_length;
  const int span_bits = half_bin_bits + set.span - 1;
  const std::uint64_t first =
      shift - (static_cast<std::uint64_t>(set.count - 1 - set.span) << (half_bin_bits - 1));
  return {static_cast<int>(first >> span_bits) * set.span,
          static_cast<int>(first >> (span_bits - set.fraction_bits)) & (set.fractions() - 1)};
}
constexpr TapPlace place_taps(const TapSet& set, std::uint64_t shift, int length) {
  return place_taps_log2(set, shift, __builtin_ctz(length));
}

// What a change of `quadratic` (2^-64 turns per sample squared) does within spectrum t.
double bend_of(std::uint64_t quadratic, int length);
constexpr std::uint64_t shift_of(std::uint64_t quadratic, int length, int t) {
  return quadratic * (2 * static_cast<std::uint64_t>(t) + 1) * length;
}

std::vector<float> taper_of(const TapSet& set, int length);

class ShiftTaps {
 public:
  explicit ShiftTaps(const TapSet& set);

  // Entries run through the fractions of one bend, then those of the next.
  int first_entry(double bend) const;
  int entries() const { return static_cast<int>(taps_.size()) / set_.count; }
  std::span<const std::complex<float>> at(int entry) const {
    return std::span(taps_).subspan(entry * set_.count, set_.count);
  }

 private:
  TapSet set_;
  std::vector<std::complex<float>> taps_;
};

}  // namespace starsieve
