#include "engine/cpu/fold_bars.h"

#include <algorithm>
#include <cmath>

#include "engine/cpu/kernels/comb_fold.h"

namespace starsieve::cpu {
namespace {

constexpr double kByteUnit = ByteSegment::kUnit;

// The least that `terms` bytes add up to, if their powers truly sum to `means` of the segment.
double least_byte_sum(double means, int terms, int length, const PowerError& error) {
  const double blur =
      margin("byte-amplitudes", error.amplitude * error.amplitude / ByteSegment::kLeastMean);
  const double of_powers = kByteUnit * kByteUnit * 2 * blur * means * (1 + means / length);
  const double of_dither = margin("dither", terms / 4.0);
  // The dither cannot take more than 1 from a term.
  const double doubt =
      std::min(kSigmas * std::sqrt(of_powers + of_dither), kSigmas * std::sqrt(of_powers) + terms);
  return kByteUnit * means * (1 - kFloatMargin - 2 * blur) - doubt;
}

}  // namespace

FoldBars::FoldBars(const LengthPlan& shape, float score, const PowerError& error) {
  const int depths = shape.folds.depths;
  const int length = shape.segments.length;
  pivot = static_cast<std::uint8_t>(kByteUnit *
                                    std::log(std::max(length / (depths == 2 ? 7.0 : 4.0), 1.0)));
  least_surplus = 255;
  least_at_depth_0.fill(32767);
  for (std::size_t index = 0; index < sums.size(); ++index) {
    const FoldFamily& family = shape.folds.families[index];
    for (std::size_t at = 0; at < family.levels.size(); ++at) {
      const int depth = static_cast<int>(at % depths);
      const int terms = family.copies << depth;
      const double means = std::max(terms + score * (family.levels[at] - terms), 0.0);
      double sum = least_byte_sum(means, terms, length, error);
      if (depth > 2) {
        sum = deep_mean(family.copies, depth) + deep_scale(depth) * (sum - terms * kByteUnit);
      }
      const auto bar = static_cast<std::int16_t>(std::clamp(std::ceil(sum), 0.0, 32767.0));
      sums[index].push_back(bar);
      usable = usable && bar > 0;
      if (depth == 0) least_at_depth_0[index] = std::min<int>(least_at_depth_0[index], bar);
      if (depth == 0 || depths == 2) least_surplus = std::min(least_surplus, bar - terms * pivot);
    }
  }
}

}  // namespace starsieve::cpu
