// A pulse is a regular train too weak to see until the segment is folded at its period.
#include <algorithm>
#include <cmath>
#include <optional>

#include "engine/base/rounding.h"
#include "engine/judge/finders.h"
#include "engine/judge/kernels/vector_folds.h"
#include "engine/judge/plain.h"

namespace starsieve {

std::span<double> plain::fold(const double* segment, const FoldFamily& family, int p, int depth,
                              double* buffer) {
  int phases = family.phases(p);
  std::copy_n(segment, phases, buffer);
  for (int j = 1; j < family.copies; ++j) {
    const double* copy = segment + family.offset(p, j);
    for (int i = 0; i < phases; ++i) buffer[i] += copy[i];
  }
  for (; depth > 0; --depth) {
    const double* second_half = buffer + (phases + 1) / 2;
    phases /= 2;
    for (int i = 0; i < phases; ++i) buffer[i] += second_half[i];
  }
  return {buffer, static_cast<std::size_t>(phases)};
}

namespace {

// By p, for any family.
std::vector<bool> periods_in(std::span<const FoldFocus> foci, int segment_length) {
  std::vector<bool> wanted(segment_length + 1, foci.empty());
  for (const FoldFocus& focus : foci) {
    for (int p = std::max(focus.lowest_p, 0); p <= std::min(focus.highest_p, segment_length); ++p) {
      wanted[p] = true;
    }
  }
  return wanted;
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
  const std::span<double> sums =
      plain::fold(segment.values.data(), *fold.family, fold.p, fold.depth, buffer);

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

double find_pulse(StepFindings& findings, const Segment& segment, std::span<const FoldFocus> foci,
                  const RunControl& control) {
  const FoldPlan& plan = findings.shape.folds;
  std::vector<double> buffer(segment.values.size() / 3 + 1);
  std::vector<double> peaks(plan.depths);
  const std::vector<bool> wanted = periods_in(foci, static_cast<int>(segment.values.size()));
  std::optional<Fold> best_scoring;
  std::optional<Fold> furthest_over;
  for (const FoldFamily& family : plan.families) {
    for (int p = family.top; p > family.bottom; --p) {
      if (!wanted[p]) continue;
      control.pass();
      const double* levels = plan.levels(family, p);
      highest_sums(segment.values.data(), family, p, buffer.data(), peaks);
      for (int depth = 0; depth < plan.depths; ++depth) {
        const int terms = family.copies << depth;
        const Fold fold{&family, p, depth, peaks[depth] / (terms * segment.mean),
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
