#include "engine/cpu/fold_bars.h"

#include "engine/cpu/kernels/comb_fold.h"
#include "engine/cpu/kernels/float_fold.h"
#include "engine/judge/step_findings.h"
#include "engine/plan/shortcuts/shift_taps.h"
#include "tests/engine/cpu/strips.h"
#include "tests/engine/cpu/targets.h"

namespace starsieve::cpu {
namespace {

// What the bytes of folds that score exactly 1 have over their bar. Each lane has one, at a phase
// of its own, and every value has an interpolation's error.
void add_headroom(const LengthPlan& shape, const PowerError& error, int depth,
                  synth::Random& random, Moments& headroom, double mean = 1) {
  const FoldFamily& family = shape.folds.families[0];
  const int rows = shape.segments.length;
  const int p = family.top;
  const int terms = family.copies << depth;
  const double level = shape.folds.levels(family, p)[depth];
  NoiseStrip strip(rows, random.bits());
  for (std::uint16_t& value : strip.values)
    value = static_cast<std::uint16_t>(std::lround(mean * value));
  std::array<std::vector<int>, kStripLanes> folded;
  for (int lane = 0; lane < kStripLanes; ++lane) {
    folded[lane] = rows_of_fold(family, p, depth, random.below(family.phases(p) >> depth));
    for (const int row : folded[lane]) strip.set(row, lane, 0);
    const double total = level / (rows - level) * strip.sum(lane, 0, rows);
    std::vector<double> weights(terms);
    for (double& weight : weights) weight = random.uniform(0.8, 1.2);
    const double unit = total / terms / mean_of(weights);
    for (int i = 0; i < terms; ++i) {
      const auto amplitude = static_cast<float>(std::sqrt(unit * weights[i]));
      strip.set(folded[lane][i], lane, std::norm(amplitude + error.amplitude * random.noise()));
    }
  }
  const FoldBars bars = FoldBarsByMean(shape, error).at(1, strip.summary());
  ByteSegment bytes;
  ASSERT_EQ(strip.to_bytes(bars, bytes).converted, ~LaneMask{0});
  const int bar =
      bars.sums[0][(family.phases(p) - family.fewest_phases) * shape.folds.depths + depth];
  for (int lane = 0; lane < kStripLanes; ++lane) {
    int sum = bytes.debt[lane];
    for (const int row : folded[lane]) sum += bytes.at(row, lane);
    const double held = depth <= 2 ? sum
                                   : deep_mean(family.copies, depth) +
                                         deep_scale(depth) * (sum - terms * ByteSegment::kUnit);
    headroom.add(held - bar);
  }
}

TEST(FoldBars, LieSixSigmasUnderAFoldAtTheThreshold) {
  const LengthPlan shape = folding_shape(957);
  const PowerError error = PowerError::of_taps(kWaterfallTaps.error, kPowerUnit, 16 * kPowerUnit);
  synth::Random random(1);
  for (int depth = 0; depth < shape.folds.depths; ++depth) {
    Moments headroom;
    for (int trial = 0; trial < 20; ++trial) add_headroom(shape, error, depth, random, headroom);
    expect_six_sigmas_of_headroom(fmt::format("depth {}", depth), headroom);
  }
}

// Beside a loud burst, the powers' error outweighs the dither's.
TEST(FoldBars, LieSixSigmasUnderAFoldOfVeryRoughPowers) {
  synth::Random random(1);
  Moments headroom;
  for (int trial = 0; trial < 20; ++trial)
    add_headroom(folding_shape(479), {1, 0}, 1, random, headroom);
  expect_six_sigmas_of_headroom("depth 1", headroom);
}

// The same error is a larger share of a faint segment's powers.
TEST(FoldBars, LieSixSigmasUnderAFoldInAFaintSegment) {
  synth::Random random(1);
  Moments headroom;
  for (int trial = 0; trial < 20; ++trial)
    add_headroom(folding_shape(479), {1.5F, 0}, 1, random, headroom, 0.3);
  expect_six_sigmas_of_headroom("depth 1", headroom);
}

// The dither is the same in every segment, so no fold may happen to gather its low values.
TEST(FoldBars, AllowForWhatTheDitherTakesFromAnyFold) {
  const LengthPlan shape = folding_shape(4099);
  // With a mean of 4 bytes, these lanes' values fall at every sixteenth between two bytes.
  NoiseStrip strip(4099, 1);
  for (int row = 0; row < strip.rows; ++row) {
    for (int lane = 0; lane < 16; ++lane)
      strip.set(row, lane, kPowerUnit + (row % 2 == 0 ? 4 : -4) * lane);
  }
  ByteSegment bytes;
  ASSERT_EQ(strip.to_bytes({}, bytes).converted, ~LaneMask{0});
  double worst_sigmas = 0;
  Buffer<float> scratch;
  std::vector<float> most_lost(shape.folds.depths);
  for (int lane = 0; lane < 20; ++lane) {
    std::vector<float> losses = strip.series(lane);
    const auto scale = static_cast<float>(ByteSegment::kUnit / strip.mean(lane));
    for (int row = 0; row < strip.rows; ++row)
      losses[row] = scale * losses[row] - bytes.at(row, lane);
    for (const FoldFamily& family : shape.folds.families) {
      for (int p = family.top; p > family.bottom; --p) {
        fold_peaks(losses.data(), family, p, shape.folds.depths, scratch, most_lost.data());
        for (int depth = 0; depth < shape.folds.depths; ++depth) {
          worst_sigmas =
              std::max(worst_sigmas, most_lost[depth] / std::sqrt((family.copies << depth) / 4.0));
        }
      }
    }
  }
  RecordProperty("worst loss, in the sigmas that are assumed", fmt::format("{:.3g}", worst_sigmas));
  EXPECT_LT(worst_sigmas, kSigmas);
}

TEST(FoldBars, AreUnusableWhenEveryFoldPassesThem) {
  EXPECT_TRUE(FoldBars(folding_shape(479), 0.5F, {0, 0.5F}).usable);
  EXPECT_FALSE(FoldBars(folding_shape(479), -1, {0, 0.5F}).usable);
}

}  // namespace
}  // namespace starsieve::cpu
