#include "engine/cpu/fold_bars.h"

#include <algorithm>
#include <cmath>

#include "engine/cpu/kernels/comb_fold.h"

namespace starsieve::cpu {
namespace {

constexpr double kByteUnit = ByteSegment::kUnit;

// The least that `terms` bytes add up to, if their powers truly sum to `means` of the segment.
// `blur` is the variance of an amplitude, over the segment's mean.
double least_byte_sum(double means, int terms, int length, double blur) {
  const double of_powers = kByteUnit * kByteUnit * 2 * blur * means * (1 + means / length);
  const double of_dither = margin("dither", terms / 4.0);
  // The dither cannot take more than 1 from a term.
  const double doubt =
      std::min(kSigmas * std::sqrt(of_powers + of_dither), kSigmas * std::sqrt(of_powers) + terms);
  return kByteUnit * means * (1 - kFloatMargin - 2 * blur) - doubt;
}

}  // namespace

FoldBars::FoldBars(const LengthPlan& shape, float score, const PowerError& error,
                   float least_mean) {
  const double blur = margin("byte-amplitudes", error.amplitude * error.amplitude / least_mean);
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
      // Most numbers of phases have the same level as the one before, except at depth 0.
      if (at >= static_cast<std::size_t>(depths) &&
          family.levels[at] == family.levels[at - depths]) {
        sums[index].push_back(sums[index][at - depths]);
        continue;
      }
      const int terms = family.copies << depth;
      const double means = std::max(terms + score * (family.levels[at] - terms), 0.0);
      double sum = least_byte_sum(means, terms, length, blur);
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

// Noise has that mean in all the lanes of nearly every strip.
FoldBarsByMean::FoldBarsByMean(const LengthPlan& shape, const PowerError& error)
    : shape_(shape),
      error_(error),
      least_usual_mean_(std::clamp<float>(
          kPowerUnit * (1 - 3.3F / std::sqrt(static_cast<float>(shape.segments.length))),
          ByteSegment::kLeastMean, 0.8F * kPowerUnit)) {}

const FoldBars& FoldBarsByMean::at(float score, const SegmentSummary& summary) {
  if (score > score_ + 0.005F) {
    usual_ = faint_ = std::nullopt;
    score_ = score;
  }
  const bool is_faint =
      summary.least_mean(shape_.segments.length) < margin("faint-segment", least_usual_mean_);
  std::optional<FoldBars>& bars = is_faint ? faint_ : usual_;
  if (!bars)
    bars.emplace(shape_, score, error_, is_faint ? ByteSegment::kLeastMean : least_usual_mean_);
  return *bars;
}

}  // namespace starsieve::cpu
