#include "engine/judge/tones/time_on.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace starsieve::tones {
namespace {

// The run in which the powers add up to the most over `level`.
IndexRange best_run(std::span<const double> powers, double level) {
  IndexRange best{0, static_cast<int>(powers.size())};
  double highest = 0;
  double sum = 0;
  for (int first = 0, index = 0; index < std::ssize(powers); ++index) {
    sum += powers[index] - level;
    if (sum > highest) {
      highest = sum;
      best = {first, index + 1};
    } else if (sum < 0) {
      sum = 0;
      first = index + 1;
    }
  }
  return best;
}

}  // namespace

IndexRange time_on(std::span<const double> powers, double noise) {
  constexpr int kPasses = 4;
  constexpr double kDeviations = 4;
  const IndexRange whole{0, static_cast<int>(powers.size())};
  const auto excess_in = [&](IndexRange range) {
    const auto part = powers.subspan(range.first, range.size());
    return std::accumulate(part.begin(), part.end(), 0.0) - noise * range.size();
  };

  // Half way to the tone's level decides best. But a loud tone that fades is on while it shows.
  IndexRange on = whole;
  for (int pass = 0; pass < kPasses; ++pass) {
    const double level = std::max(excess_in(on) / on.size(), 0.0);
    on = best_run(powers, noise + std::min(level / 2, 2 * std::sqrt(noise)));
  }
  const double level = std::max(excess_in(on) / on.size(), 0.0);
  const auto is_missing = [&](IndexRange range) {
    const double shortfall = level * range.size() - excess_in(range);
    return shortfall > kDeviations * std::sqrt(range.size() * (noise + 2 * level));
  };
  return {is_missing({0, on.first}) ? on.first : 0,
          is_missing({on.end, whole.end}) ? on.end : whole.end};
}

}  // namespace starsieve::tones
