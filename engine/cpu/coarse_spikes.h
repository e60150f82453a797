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

  // Turns to some steps of spectrum t, near a rung of that `quadratic`. Says which of the rung's
  // windows they need.
  SurveyWants aim_at(int length, int t, std::uint64_t quadratic,
                     std::span<const std::uint32_t> steps);
  // For each of those steps, gives a peak_power that no bin exceeds, unless none reaches the bar.
  std::vector<float> ceilings(const RungSurvey& survey);

 private:
  float gather_taps(int length, int t, std::uint64_t quadratic,
                    std::span<const std::uint32_t> steps);
  PowerError error_beside(int peak) const;
  int least_energy(int peak) const;

  Context context_;
  float loudest_part_ = 0;
  float most_gain_ = 0;
  std::vector<std::span<const std::complex<float>>> entries_;  // of each step, in the table
  Buffer<std::int16_t> taps_;
  Buffer<float> peaks_;
};

}  // namespace starsieve::cpu
