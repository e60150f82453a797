// The powers at every half bin of every spectrum, for one rate of the tone finder, in 16 bits.
//
// As in the judge's TrackSums, all spectra of a rate have one chirp, which leaves spectrum t
// 4 · rate · t half bins along. So the samples are rounded once, and the chirp is a window.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "engine/base/run_control.h"
#include "engine/cpu/kernels/fft_plan.h"
#include "engine/cpu/kernels/tone_tree.h"
#include "engine/screen/tone_screen.h"

namespace starsieve::cpu {

// What all threads share.
struct ToneTables {
  explicit ToneTables(const ToneInput& input);

  const ToneInput& input;
  FourStepFft<std::int16_t> fft;
  Buffer<std::int16_t> samples;  // each spectrum's, laid out for `fft`
  std::vector<double> energies;  // that each spectrum's powers add up to
  // The mean of a power of noise: as high as leaves room for a sum well over the threshold.
  int unit;
};

class ToneWaterfall {
 public:
  // From the rate's first start on. It holds until the next call.
  ToneRows compute(const ToneTables& tables, int rate, const RunControl& control);

 private:
  // Spectra are counted on through the polarisations.
  bool add_in_16_bits(const ToneTables& tables, int spectrum, const PowerRow& row);
  void add_in_floats(const ToneTables& tables, int spectrum, int rate, const PowerRow& row);

  Buffer<std::uint16_t> powers_;
  std::array<Buffer<std::int16_t>, 2> chirps_;  // for the whole bins, and for the half bins
  std::array<Buffer<std::int16_t>, 2> halves_;
  Buffer<std::int16_t> scratch_;
  std::optional<FourStepFft<float>> float_fft_;
};

}  // namespace starsieve::cpu
