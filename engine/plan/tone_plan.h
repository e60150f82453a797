// What a header fixes of the search for tones. docs/tones.md has the mathematics.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/base/host_device.h"
#include "engine/base/workunit_header.h"

namespace starsieve {

inline constexpr int kShortestToneFft = 256;
inline constexpr int kLongestToneFft = 1 << 20;
inline constexpr int kMostToneSpectra = 256;
inline constexpr int kMostToneRates = 1'000'000;
inline constexpr int kDefaultMostTones = 256;
inline constexpr int kMostTones = 4096;

// A waterfall is sheared by -2, -1, 0 and 1 half bins a spectrum.
inline constexpr int kLowestShear = -2;
inline constexpr int kShears = 4;
// The tracks that start in so many neighbouring half bins make a cell. Only its highest counts.
inline constexpr int kCellWidth = 16;

// Where a Taylor tree's path over `rows` rows, a power of two, is in `row` if it ends `shift` on.
STARSIEVE_HOST_DEVICE constexpr int tree_path(int rows, int shift, int row) {
  int offset = 0;
  for (int half = rows / 2; half > 0; half /= 2, shift /= 2) {
    if ((row & half) != 0) offset += shift - shift / 2;
  }
  return offset;
}

enum class Depth : std::uint8_t { quick, deep };

// What a spectrum lasts at that depth, as nearly as a power of two of samples allows.
double tone_spectrum_seconds(Depth depth);

// Has a header, whose nsamples and sample_rate are set, ask for tones and for nothing else.
void ask_for_tones(WorkunitHeader& header, Depth depth, double max_drift, double false_alarms);

// Throws InputError, naming the field, unless the tone finder is off or can run.
void check_tone_settings(const WorkunitHeader& header);

// Hz on the sky. The band is sample_rate wide.
double lowest_frequency(const WorkunitHeader& header);

// Cheap to make. Half bin h of spectrum t at rate r is the power of
//
//     Σ x[n] · exp(2πi · (r·n²/N² + h·(n - t·N)/2N)),   n = t·N … t·N + N - 1,
//
// over N, added over the polarisations. Half bins wrap round at 2N.
struct TonePlan {
  // The header has to ask for tones. Throws as check_tone_settings does.
  explicit TonePlan(const WorkunitHeader& header);

  int half_bins() const { return 2 * length; }
  // Rates are searched in the order 0, 1, -1, 2, -2 …
  std::size_t rate_count() const { return 2 * static_cast<std::size_t>(highest_rate) + 1; }
  static int rate_at(std::size_t place);
  // r/N² in units of 2^-64 turns, so that multiplying by n² wraps round.
  std::uint64_t quadratic(int rate) const;

  // Each rate is searched in `cells` cells, whose tracks pass through the workunit's own band half
  // way. Cell c starts at half bin first_start + c · kCellWidth, wrapped round. This is a multiple
  // of kCellWidth, from 0 to 2N.
  int first_start(int rate) const;
  // A slope is shear · tree_rows + shift. This is how far on its track is in spectrum t.
  int column(int slope, int t) const;
  int lowest_slope() const { return kLowestShear * tree_rows; }
  int slopes() const { return kShears * tree_rows; }

  // On noise, a sum is Gamma-distributed with this shape, which is also its mean.
  int shape() const { return spectra * polarisations; }
  double sums() const;
  // What noise exceeds in so many of the sums, rounded up to 1/64.
  double threshold_for(double false_alarms) const;

  int length = 0;     // N
  int spectra = 0;    // T; the last may end in zeros
  int tree_rows = 0;  // the least power of two that holds them; the rows past T are zeros
  int polarisations = 0;
  double sample_rate = 0;   // Hz
  double seconds = 0;       // of a spectrum
  double rate_spacing = 0;  // Hz/s
  int highest_rate = 0;
  double own_low = 0;  // Hz from `base`
  double own_high = 0;
  int cells = 0;
  double threshold = 0;
  int most_tones = 0;
};

}  // namespace starsieve
