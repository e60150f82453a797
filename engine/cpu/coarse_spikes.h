// Bounds the spikes of all the rates within a rung of a coarse one, from its half-bin spectrum.
//
// A power at one of those rates is |Σ tap · bin|², which the Cauchy-Schwarz inequality bounds by
// the energy of the bins under the taps. Few windows have the energy, and only there are taps
// applied.
#pragma once

#include <span>

#include "engine/cpu/half_bin_spectrum.h"

namespace starsieve::cpu {

class CoarseSpikes {
 public:
  explicit CoarseSpikes(const Context& context) : context_(context) {}

  // `spectrum` is spectrum t with a chirp of `quadratic` about its middle, over its own mean. For
  // each step, gives a peak_power that no bin exceeds, unless none reaches the bar.
  std::vector<float> ceilings(const HalfBinSpectrum& spectrum, int t, std::uint64_t quadratic,
                              std::span<const std::uint32_t> steps);

 private:
  float gather_taps(int length, int t, std::uint64_t quadratic,
                    std::span<const std::uint32_t> steps);

  Context context_;
  Buffer<float> taps_;
  Buffer<float> peaks_;
  Buffer<std::int16_t> scratch_;
  std::vector<int> windows_;
};

}  // namespace starsieve::cpu
