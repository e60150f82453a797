// Strips in which each lane has a fold that only just reaches a bar.
#pragma once

#include "engine/cpu/kernels/comb_fold.h"
#include "engine/cpu/kernels/float_fold.h"
#include "tests/engine/cpu/strips.h"

namespace starsieve::cpu {

struct PlantedFolds {
  struct Fold {
    int lane;
    int family;
    int p;
    int depth;

    bool is_among(const std::vector<FoldSuspect>& suspects) const {
      return std::any_of(suspects.begin(), suspects.end(), [&](const FoldSuspect& s) {
        return s.lane == lane && s.family == family && s.lowest_p <= p && p <= s.highest_p;
      });
    }
  };

  // The folds are at depths from `first_depth` up to, but not including, `end_depth`.
  PlantedFolds(int rows, float bar, int first_depth, int end_depth)
      : shape(folding_shape(rows)), bars(shape, bar, {0, 0.5F}), strip(rows, rows), score(bar) {
    synth::Random random(rows);
    end_depth = std::min(end_depth, shape.folds.depths);
    for (int lane = 0; lane < kStripLanes; ++lane) {
      const FoldFamily& family = shape.folds.families[lane % 3];
      if (family.top <= family.bottom) continue;
      const int inside = family.top - static_cast<int>(random.below(family.top - family.bottom));
      const int p = lane < 3 ? family.top : lane < 6 ? family.bottom + 1 : inside;
      plant(lane, family, p, first_depth + lane / 3 % (end_depth - first_depth), random);
    }
    for (int lane = 0; lane < kStripLanes; ++lane) list_folds(lane, first_depth, end_depth);
  }

  LengthPlan shape;
  FoldBars bars;
  NoiseStrip strip;
  float score;
  std::vector<Fold> folds;  // all that reach the bar, planted or not

 private:
  double means_needed(const FoldFamily& family, int p, int depth) const {
    const int terms = family.copies << depth;
    return terms + score * (shape.folds.levels(family, p)[depth] - terms);
  }

  // At the first, the last or any phase; shared evenly, or mostly in one value.
  void plant(int lane, const FoldFamily& family, int p, int depth, synth::Random& random) {
    const int phases = family.phases(p) >> depth;
    const int phase =
        std::clamp(static_cast<int>(random.below(2 * phases)) - phases / 2, 0, phases - 1);
    const std::vector<int> rows = rows_of_fold(family, p, depth, phase);
    for (const int row : rows) strip.set(row, lane, 0);
    const double share = std::min(means_needed(family, p, depth) / strip.rows, 0.99);
    const double total = share / (1 - share) * strip.sum(lane, 0, strip.rows);
    const double lump = lane % 2 == 0 ? 0 : random.uniform(0, std::min(total, 25.0 * kPowerUnit));
    const int lumped = rows[random.below(std::ssize(rows))];
    for (const int row : rows) {
      strip.set(row, lane, (total - lump) / std::ssize(rows) + 0.5 + (row == lumped ? lump : 0));
    }
  }

  void list_folds(int lane, int first_depth, int end_depth) {
    const std::vector<float> series = strip.series(lane);
    const double mean = strip.mean(lane);
    Buffer<float> scratch;
    std::array<float, 32> peaks{};
    for (int index = 0; index < 3; ++index) {
      const FoldFamily& family = shape.folds.families[index];
      for (int p = family.top; p > family.bottom; --p) {
        fold_peaks(series.data(), family, p, end_depth, scratch, peaks.data());
        for (int depth = first_depth; depth < end_depth; ++depth) {
          if (peaks[depth] < mean * means_needed(family, p, depth)) continue;
          folds.push_back({lane, index, p, depth});
        }
      }
    }
  }
};

}  // namespace starsieve::cpu
