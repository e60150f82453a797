// A pulse is a regular train too weak to see until the segment is folded at its period.
#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/base/rounding.h"
#include "engine/judge/finders.h"

namespace starsieve {
namespace {

template <int kCopies>
void add_copies(const double* v, const FoldFamily& family, int p, std::span<double> sums) {
  std::array<const double*, kCopies> copy{};
  for (int j = 0; j < kCopies; ++j) copy[j] = v + family.offset(p, j);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    double sum = copy[0][i];
    for (int j = 1; j < kCopies; ++j) sum += copy[j][i];
    sums[i] = sum;
  }
}

std::span<double> first_fold(const double* v, const FoldFamily& family, int p, double* buffer) {
  const std::span<double> sums(buffer, family.phases(p));
  if (family.copies == 3) add_copies<3>(v, family, p, sums);
  if (family.copies == 4) add_copies<4>(v, family, p, sums);
  if (family.copies == 5) add_copies<5>(v, family, p, sums);
  return sums;
}

std::span<double> fold_in_half(std::span<double> sums) {
  const std::size_t phases = sums.size() / 2;
  const double* second = &sums[sums.size() - phases];
  for (std::size_t i = 0; i < phases; ++i) sums[i] += second[i];
  return sums.first(phases);
}

struct Fold {
  const FoldFamily* family;
  int p;
  int depth;
  double height;  // in means of the segment, as is the bar
  double bar;

  float score() const { return static_cast<float>((height - 1) / (bar - 1)); }
};

Signal describe_pulse(const StepFindings& findings, const Segment& segment, const Fold& fold,
                      double* buffer) {
  std::span<double> sums = first_fold(segment.values.data(), *fold.family, fold.p, buffer);
  for (int depth = 0; depth < fold.depth; ++depth) sums = fold_in_half(sums);

  const int middle = segment.start + static_cast<int>(segment.values.size() / 2);
  Signal signal = findings.signal_at(Kind::pulse, segment.bin, middle);
  const double root_terms = std::sqrt(fold.family->copies << fold.depth);
  const double period = fold.p / (fold.family->copies - 1.0) / (1 << fold.depth);
  signal.snr = f32((fold.height - 1) * root_terms);
  signal.thresh = f32((fold.bar - 1) * root_terms);
  signal.peak_power = f32(fold.height - 1);
  signal.mean_power = f32(segment.mean);
  signal.period = f32(period * findings.spectrum_seconds);
  signal.len_prof = static_cast<std::int64_t>(sums.size());
  if (signal.len_prof < findings.settings.pulse_pot_length) {
    const auto [low, high] = std::minmax_element(sums.begin(), sums.end());
    for (const double sum : sums) {
      const double share = *high > *low ? (sum - *low) / (*high - *low) : 0;
      signal.pot.push_back(static_cast<std::uint8_t>(share * 255));
    }
  }
  return signal;
}

}  // namespace

double find_pulse(StepFindings& findings, const Segment& segment, const FoldFocus& focus,
                  const RunControl& control) {
  const FoldPlan& plan = findings.shape.folds;
  std::vector<double> buffer(segment.values.size() / 3 + 1);
  std::optional<Fold> best_scoring;
  std::optional<Fold> furthest_over;
  for (const FoldFamily& family : plan.families) {
    const int lowest = std::max(family.bottom + 1, focus.lowest_p);
    for (int p = std::min(family.top, focus.highest_p); p >= lowest; --p) {
      control.pass();
      const double* levels = plan.levels(family, p);
      std::span<double> sums = first_fold(segment.values.data(), family, p, buffer.data());
      for (int depth = 0; depth < plan.depths; ++depth) {
        if (depth > 0) sums = fold_in_half(sums);
        const int terms = family.copies << depth;
        const Fold fold{&family, p, depth, max_of(sums) / (terms * segment.mean),
                        levels[depth] / terms};
        if (!best_scoring || fold.score() > best_scoring->score()) best_scoring = fold;
        const double lead = furthest_over ? furthest_over->height - furthest_over->bar : 0;
        if (fold.height - fold.bar > lead) furthest_over = fold;
      }
    }
  }
  if (!best_scoring) return kNoEstimate;

  const float score = best_scoring->score();
  if (findings.could_be_best(Kind::pulse, score)) {
    findings.add(segment.bin, describe_pulse(findings, segment, *best_scoring, buffer.data()),
                 score, false);
  }
  if (furthest_over) {
    findings.add(segment.bin, describe_pulse(findings, segment, *furthest_over, buffer.data()),
                 kNoScore, true);
  }
  return score;
}

}  // namespace starsieve
