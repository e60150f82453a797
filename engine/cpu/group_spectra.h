// Gives the powers of a group of neighbouring rates from one waterfall of half-bin spectra.
//
// A change of rate shifts each spectrum and bends it. The bend changes so slowly that a few steps,
// a *subgroup*, can share one; each step then needs only the shift:
//
//     transform          |-----------------------------------------|    once for the group
//     bend               |-------------|-------------|-------------|    once for each subgroup
//     interpolate        |-|-|-|-|-|-|-|-|-|-|-|-|-|-|-|-|-|-|-|-|-|    for each step
//
// The last two take a tile of the band at a time, so that it stays in the second-level cache.
#pragma once

#include <optional>

#include "engine/cpu/half_bin_spectrum.h"
#include "engine/plan/shortcuts/coarse_rates.h"

namespace starsieve::cpu {

// How far a step's bend may be from its group's.
double most_bend_in_group(const LengthPlan& shape);
// By which the highest bin counts toward the error of bending by that much.
double weight_of_peak(const LengthPlan& shape, double bend);

class GroupSpectra {
 public:
  struct Subgroup {
    std::span<const std::uint32_t> steps;
    const WaterfallTaps::Bend* bend;
    std::vector<RowPart> parts;      // of each spectrum, for the first tile
    std::vector<RowRecipe> recipes;  // [step][t]
    std::vector<PowerError> errors;  // of each step
  };

  GroupSpectra(const Context& context, HalfBinSpectrum& spectrum)
      : context_(context), spectrum_(spectrum) {}

  // These two return false if the data are too unlike noise.
  bool transform(const RateGroup& group);
  bool bend_tile(const Subgroup& subgroup, int first_bin);
  // Of one step of the subgroup last bent. Fills the tile's strips, and returns their highest
  // power.
  int interpolate(const Subgroup& subgroup, std::size_t index);
  // A Refiner.
  PowerError refine(std::uint32_t step, int bin, float* series);

  const std::vector<Subgroup>& subgroups() const { return subgroups_; }
  int tile_bins() const { return tile_bins_; }
  int strips() const { return tile_bins_ / kStripLanes; }
  const std::uint16_t* strip(int index) const { return &powers_[index * strip_size_]; }
  const PowerError& error() const { return error_; }  // the largest of any step

 private:
  Subgroup plan_subgroup(const RateGroup& steps) const;
  TapPlace place_of(std::uint64_t quadratic, int t) const;
  double bend_at(std::uint64_t quadratic) const;
  // What that rms error of the window does to a bin.
  float of_window(float window_error, double peak_weight) const;
  PowerError error_of(std::uint32_t step, const WaterfallTaps::Bend& bend, bool in_bytes) const;
  double most_bend_in_subgroup(const RateGroup& group) const;

  Context context_;
  HalfBinSpectrum& spectrum_;

  const LengthPlan* shape_ = nullptr;
  std::uint64_t quadratic_ = 0;
  int peak_ = 0;
  int tile_bins_ = 0;
  std::size_t strip_size_ = 0;
  PowerError error_;
  std::vector<Subgroup> subgroups_;
  CentredRows rows_;
  BytePlanes planes_;
  ByLength<std::vector<float>> tapers_;
  Buffer<std::int16_t> centred_;
  Buffer<std::int8_t> bytes_;
  Buffer<std::uint16_t> powers_;

  // Where a bar is low, many series of one step are refined in a row.
  std::optional<std::uint32_t> refined_step_;
  std::vector<FineRecipe> fine_recipes_;
  PowerError refined_error_;
};

}  // namespace starsieve::cpu
