#include "cuda/stages/fold_tables.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace starsieve::gpu {
namespace {

float pulse_bar(const Bars& bars) { return std::clamp(bars.pulse, 0.0F, 1.0F); }

}  // namespace

FoldTables::FoldTables(const LengthPlan& shape, const Sizing& sizing, Workspace& workspace)
    : folds_(shape.folds),
      task_{.depths = shape.folds.depths,
            .families = {},
            .tile = sizing.fold_tile(shape),
            .root_per_excess = 0,
            .bar = 0,
            .columns_per_launch = sizing.fold_columns_per_launch(shape)} {
  std::vector<float> excess;
  for (const FoldFamily& family : shape.folds.families) {
    for (std::size_t i = 0; i < family.levels.size(); ++i) {
      excess.push_back(static_cast<float>(family.levels[i] - (family.copies << i % task_.depths)));
      task_.root_per_excess = std::max(
          task_.root_per_excess, static_cast<float>(std::sqrt(family.levels[i])) / excess.back());
    }
  }
  excess_ = workspace.upload<float>(excess);
  const float* next = excess_.data();
  for (const FoldFamily& family : shape.folds.families) {
    task_.families[family.copies - kFewestCopies] = {family.top, family.bottom,
                                                     family.fewest_phases, next};
    next += family.levels.size();
  }
}

FoldTask FoldTables::task(const Bars& bars) const {
  FoldTask task = task_;
  task.bar = pulse_bar(bars);
  return task;
}

FoldGate FoldTables::gate(const Bars& bars) const {
  FoldGate gate = {};
  if (folds_.depths > kMostGatedDepths) return gate;
  for (const FoldFamily& family : folds_.families) {
    for (int depth = 0; depth < folds_.depths; ++depth) {
      float least_level = std::numeric_limits<float>::max();
      for (int p = family.top; p > family.bottom; --p) {
        least_level = std::min(least_level, static_cast<float>(folds_.levels(family, p)[depth]));
      }
      const auto terms = static_cast<float>(family.copies << depth);
      gate.folds[gate.count++] = {terms, terms + pulse_bar(bars) * (least_level - terms)};
    }
  }
  return gate;
}

}  // namespace starsieve::gpu
