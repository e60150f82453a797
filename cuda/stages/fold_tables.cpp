#include "cuda/stages/fold_tables.h"

#include <algorithm>
#include <cmath>

namespace starsieve::gpu {

double packed_units_per_mean(const FoldPlan& folds) {
  constexpr double kRange = 32000;  // 2^15, less room for the limits' rounding
  double units = kLargestPackedValue;
  for (const FoldFamily& family : folds.families) {
    for (std::size_t i = 0; i < family.levels.size(); ++i) {
      const int depth = static_cast<int>(i % folds.depths);
      const double level = family.levels[i];
      const double terms = family.copies << depth;
      // A value that is clipped has to pass by itself.
      if (depth == 0) units = std::min(units, (kLargestPackedValue - 1) / level);
      // Two sums below their limit must not add up to one that is out of range above its own.
      if (depth > 0)
        units = std::min(units, kRange / std::max(2 * family.levels[i - 1] - level, 1.0));
      // Out of range below is only slow. Rounding up lifts a sum by half a unit a term.
      units = std::min(units, (kRange + terms / 2) / (level - terms + 5 * std::sqrt(terms)));
    }
  }
  return units;
}

FoldTables::FoldTables(const LengthPlan& shape, const Sizing& sizing, Workspace& workspace)
    : task_{.depths = shape.folds.depths,
            .families = {},
            .tile = sizing.fold_tile(shape),
            .units_per_mean = static_cast<float>(packed_units_per_mean(shape.folds)),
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
  task.bar = std::clamp(bars.pulse, 0.0F, 1.0F);
  return task;
}

}  // namespace starsieve::gpu
