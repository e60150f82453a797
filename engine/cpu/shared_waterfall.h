// Screens a group of neighbouring rates from one waterfall of half-bin spectra. The band is taken a
// tile at a time, and each tile through all the steps, so that it stays in the second-level cache.
#pragma once

#include "engine/cpu/float_spectra.h"
#include "engine/cpu/half_bin_spectrum.h"
#include "engine/cpu/strip_screen.h"
#include "engine/plan/shortcuts/coarse_rates.h"

namespace starsieve::cpu {

class SharedWaterfall {
 public:
  SharedWaterfall(const Context& context, HalfBinSpectrum& spectrum, FloatSpectra& floats,
                  StripScreen& strips)
      : context_(context), spectrum_(spectrum), floats_(floats), strips_(strips) {}

  // Returns false, having nominated nothing, if the data are too unlike noise.
  bool screen(const RateGroup& group);

  // The two halves of that, apart. Interpolating fills tile(), and returns its highest power.
  bool transform(int length, std::uint64_t quadratic);
  int interpolate(std::uint64_t quadratic, int first_bin);
  const std::uint16_t* strip(int index) const { return &tile_[index * strip_size_]; }
  int strips_a_tile() const { return tile_bins_ / kStripLanes; }
  const PowerError& error() const { return error_; }
  // A Refiner, for lengths with Gaussians.
  PowerError refine(std::uint32_t step, int bin, float* series) const;

 private:
  void store_row(int t);
  void write_recipes(std::uint64_t quadratic, RowRecipe* recipes) const;
  int interpolate(const RowRecipe* recipes, int first_bin);
  void set_spike_bars();
  void list_spikes(std::uint32_t step);

  Context context_;
  HalfBinSpectrum& spectrum_;
  FloatSpectra& floats_;
  StripScreen& strips_;

  std::uint64_t quadratic_ = 0;
  HalfBinRows source_;
  int tile_bins_ = 0;
  std::size_t strip_size_ = 0;
  PowerError error_;
  PowerError fine_error_;
  ByLength<std::vector<float>> tapers_;
  Buffer<std::int16_t> planes_;
  // The same before rounding, as [t][half] in the spectrum's layout. A fit to a bell is so
  // sensitive that bytes alone would leave 25 times as many series to be computed.
  Buffer<std::int16_t> fine_bins_;
  std::vector<float>
      row_scales_;             // of each spectrum: from the powers of its bytes to the true ones
  Buffer<RowRecipe> recipes_;  // [step][t]
  Buffer<std::uint16_t> tile_;
  std::vector<int> spike_bars_;                          // for each spectrum
  std::vector<std::pair<std::uint32_t, int>> suspects_;  // step, spectrum
};

}  // namespace starsieve::cpu
