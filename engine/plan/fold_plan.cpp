#include "engine/plan/fold_plan.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/base/gamma.h"

namespace starsieve {

// Other workers stop at this very iterate, short of the root. The difference can add or drop a
// pulse.
double pulse_level(int terms, int phases, double pulse_thresh) {
  const double target = -pulse_thresh - std::log(phases);
  double x = terms + 0.75 - target * std::sqrt(terms);
  double log_q = log_gamma_q(terms, x);
  for (int iteration = 0; iteration < 100; ++iteration) {
    x -= (log_q - target) / log_gamma_q_slope(terms, x, log_q);
    log_q = log_gamma_q(terms, x);
    if (std::abs(log_q - target) < 1e-4 * std::abs(target)) break;
  }
  return x;
}

FoldPlan::FoldPlan(int segment_length, double pulse_thresh) {
  const int length = segment_length;
  depths = length < 32 ? 1 : static_cast<int>(std::bit_width(static_cast<unsigned>(length))) - 4;
  families = {{{3, 2 * length / 3, length / 2, 0, {}},
               {4, 3 * length / 4, 3 * length / 5, 0, {}},
               {5, 4 * length / 5, 4 * length / 6, 0, {}}}};
  for (FoldFamily& family : families) {
    family.bottom = std::max(family.bottom, family.copies - 2);  // below that there is no phase
    family.fewest_phases = family.phases(family.bottom + 1);
    for (int phases = family.fewest_phases; phases <= family.phases(family.top); ++phases) {
      for (int depth = 0; depth < depths; ++depth) {
        const bool as_before = phases > family.fewest_phases && phases % (1 << depth) != 0;
        family.levels.push_back(
            as_before ? family.levels[family.levels.size() - depths]
                      : pulse_level(family.copies << depth, phases >> depth, pulse_thresh));
      }
    }
    for (int p = family.top; p > family.bottom; --p) additions += family.phases(p) * family.copies;
  }
}

}  // namespace starsieve
