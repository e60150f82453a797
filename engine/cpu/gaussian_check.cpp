#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/cpu/series_checks.h"

namespace starsieve::cpu {
namespace {

// The fits to one series. Its points are left as sums of powers.
class GaussianFits {
 public:
  GaussianFits(const Context& context, const Series& series)
      : model_(series.shape().gaussian),
        settings_(context.tables.plan.header.analysis),
        tables_(context.tables.bells(series.shape().length)),
        error_(series.error()),
        points_(model_.points + kBlock),
        before_(model_.points + 1) {
    const int group = model_.group;
    if (group == 1) std::copy_n(series.values(), model_.points, points_.begin());
    for (int i = 0; group > 1 && i < model_.points; ++i) {
      const float* first = series.values() + i * group;
      points_[i] =
          group <= 4 ? std::accumulate(first + 1, first + group, *first) : sum_of(first, group);
    }
    // A loop with no calls in it, so that these stay in registers.
    double total = 0;
    float highest = 0;
    for (int i = 0; i < model_.points; ++i) {
      before_[i + 1] = total += points_[i];
      highest = std::max(highest, points_[i]);
    }
    highest_ = highest;
    least_total_ = error_.least_true(static_cast<float>(total), model_.points * model_.group);
  }

  bool may_have_high_point() const {
    return error_.most_true(highest_, model_.group) * static_cast<float>(model_.points) >=
           settings_.gauss_power_thresh * least_total_;
  }

  // Raises the candidate to what the fits could be.
  void consider(const GaussianBound& bound, Candidate& candidate) const {
    const int s = model_.half_width;
    const float least_window = error_.least_measured(
        static_cast<float>(bound.least_share * least_total_), (4 * s + 1) * model_.group);
    const float least_weighted =
        error_.weighted_by(1 + bound.inner_weight)
            .least_measured(static_cast<float>(bound.least_weighted_share * least_total_),
                            (6 * s + 2) * model_.group);
    for (int centre = model_.first_centre; centre < model_.end_centre; ++centre) {
      const int left = std::max(centre - 2 * s, 0);
      const int right = std::min(centre + 2 * s + 1, model_.points);
      const int outside = left + model_.points - right;
      const double window = before_[right] - before_[left];
      if (window < least_window || outside == 0) continue;
      const double inner =
          before_[std::min(centre + s + 1, model_.points)] - before_[std::max(centre - s, 0)];
      if (window + bound.inner_weight * inner < least_weighted) continue;
      const auto floor = static_cast<float>((before_.back() - window) / outside);
      // The margin on one value's amplitude, over that of the floor.
      const float blur =
          kSigmas * error_.amplitude * std::sqrt(static_cast<float>(model_.group) / floor);
      if (!(blur < 0.25F)) {
        candidate = {.id = candidate.id};
        return;
      }
      fit(centre, floor, outside, blur, bound, candidate);
    }
  }

 private:
  void fit(int centre, float floor, int outside, float blur, const GaussianBound& bound,
           Candidate& candidate) const {
    const float height = bell_height(tables_, points_.data(), centre, floor);
    const float top = highest_ / floor;
    const float floor_blur = blur * std::sqrt(2 / static_cast<float>(outside)) + kFloatMargin / 2;
    const float point_blur = blur * std::sqrt(2 * top * static_cast<float>(model_.peak_scale));
    const float most_height =
        height + margin("bell-height", point_blur + (1 + std::abs(height)) * floor_blur);
    if (most_height < settings_.gauss_fit_gate()) return;

    const auto [misfit, null_misfit] =
        fit_bell(tables_, points_.data(), centre, floor, outside, height);
    // The terms in the square of the blur cover what the slopes leave out.
    const auto doubt = [&](const ChiSquare& chi) {
      return margin("chi-square", blur * chi.slope + (blur * blur + kFloatMargin) * chi.value);
    };
    const double chisqr = misfit.value - doubt(misfit);
    const double null_chisqr = null_misfit.value + doubt(null_misfit);
    if (chisqr > settings_.gauss_chi_sq_thresh || null_chisqr - chisqr < bound.least_gain) return;

    if (!std::isfinite(null_chisqr - chisqr)) {  // beyond single precision
      candidate = {.id = candidate.id};
      return;
    }
    candidate.may_report |= most_height >= settings_.gauss_peak_power_thresh &&
                            null_chisqr >= model_.null_chi_sq_thresh;
    const double score = model_.shape_score(chisqr) + model_.null_score(null_chisqr);
    candidate.ceiling = std::max(candidate.ceiling, static_cast<float>(score));
  }

  const GaussianModel& model_;
  const AnalysisSettings& settings_;
  const BellTables& tables_;
  PowerError error_;
  std::vector<float> points_;
  std::vector<double> before_;
  float highest_ = 0;
  float least_total_ = 0;
};

}  // namespace

void check_gaussians(const Context& context, Series& series) {
  Nominations& nominations = context.nominations;
  Candidate candidate{.id = series.id(Kind::gaussian)};
  if (!nominations.gaussian_fitted()) {
    if (GaussianFits(context, series).may_have_high_point()) nominations.add(candidate);
    return;
  }
  const auto any_fit_matters = [&] {
    const GaussianFits fits(context, series);
    if (!fits.may_have_high_point()) return false;
    candidate.may_report = false;
    candidate.ceiling = kLowestGaussianScore - 1;
    fits.consider(nominations.gaussian_bound(series.shape().length), candidate);
    return candidate.may_report || candidate.ceiling >= nominations.bar(Kind::gaussian);
  };
  if (series.confirms(any_fit_matters)) nominations.add(candidate);
}

}  // namespace starsieve::cpu
