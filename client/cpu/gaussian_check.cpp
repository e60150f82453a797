#include <algorithm>
#include <cmath>

#include "client/cpu/series_checks.h"

namespace starsieve::cpu {
namespace {

// The fits to one series. Its points are left as sums of powers.
class GaussianFits {
 public:
  GaussianFits(const Context& context, const Series& series)
      : model_(series.shape().gaussian),
        settings_(context.tables.plan.header.analysis),
        error_(series.error()),
        points_(model_.points),
        before_(model_.points + 1) {
    for (int i = 0; i < model_.points; ++i) {
      points_[i] = sum_of(series.values() + i * model_.group, model_.group);
      before_[i + 1] = before_[i] + points_[i];
      highest_ = std::max(highest_, points_[i]);
    }
    least_total_ =
        error_.least_true(static_cast<float>(before_.back()), model_.points * model_.group);
  }

  bool may_have_high_point() const {
    return error_.most_true(highest_, model_.group) * static_cast<float>(model_.points) >=
           settings_.gauss_power_thresh * least_total_;
  }

  // Raises the candidate to what the fit at `centre` could be.
  void consider(int centre, const GaussianBound& bound, Candidate& candidate) const {
    const int left = std::max(centre - 2 * model_.half_width, 0);
    const int right = std::min(centre + 2 * model_.half_width + 1, model_.points);
    const int outside = left + model_.points - right;
    const double window = before_[right] - before_[left];
    if (outside == 0 ||
        error_.most_true(static_cast<float>(window), (right - left) * model_.group) <
            bound.least_share * least_total_) {
      return;
    }
    const double floor = (before_.back() - window) / outside;
    // The margin on one value's amplitude, over that of the floor.
    const double blur = kSigmas * error_.amplitude * std::sqrt(model_.group / floor);
    if (!(blur < 0.25)) {
      candidate = {.id = candidate.id};
      return;
    }
    fit(centre, floor, outside, blur, bound, candidate);
  }

 private:
  struct Estimate {
    double value;
    double
        slope;  // its deviation, if each amplitude had an error as large as the floor's amplitude
  };

  // Against a bell of height `fitted`, with the variances of one of `height`. A point moves it
  // directly, through the height, and through the floor.
  Estimate chi_square(int centre, double floor, double height, double fitted) const {
    const int count = model_.points;
    std::vector<double> slopes(count);
    double sum = 0;
    double by_height = 0;
    for (int i = 0; i < count; ++i) {
      const double bell = model_.weights[std::abs(i - centre)];
      const double root = std::sqrt(std::max(height, 1e-9) * bell);
      const double residual = points_[i] / floor - 1 - fitted * bell;
      const double weighted = residual / (2 * root + 1);
      sum += residual * weighted;
      slopes[i] = 2 * weighted;
      by_height -=
          weighted * (weighted * root / std::max(height, 1e-9) + (fitted == 0 ? 0 : 2 * bell));
    }
    double by_floor = 0;
    int outside = 0;
    for (int i = 0; i < count; ++i) {
      const int d = std::abs(i - centre);
      if (d <= model_.half_width) slopes[i] += by_height * model_.peak_scale * model_.weights[d];
      by_floor -= slopes[i] * points_[i] / floor;
      outside += d > 2 * model_.half_width ? 1 : 0;
    }
    double variance = 0;
    for (int i = 0; i < count; ++i) {
      const bool in_floor = std::abs(i - centre) > 2 * model_.half_width;
      const double slope = slopes[i] + (in_floor ? by_floor / outside : 0);
      variance += slope * slope * 2 * points_[i] / (floor * model_.group);
    }
    const double scale = static_cast<double>(model_.group) / count;
    return {scale * sum, scale * std::sqrt(variance)};
  }

  void fit(int centre, double floor, int outside, double blur, const GaussianBound& bound,
           Candidate& candidate) const {
    double height = 0;
    for (int i = std::max(centre - model_.half_width, 0);
         i <= std::min(centre + model_.half_width, model_.points - 1); ++i) {
      height += (points_[i] / floor - 1) * model_.weights[std::abs(i - centre)] * model_.peak_scale;
    }
    const double top = highest_ / floor;
    const double floor_blur = blur * std::sqrt(2.0 / outside) + kFloatMargin / 2;
    const double most_height = height + blur * std::sqrt(2 * top * model_.peak_scale) +
                               (1 + std::abs(height)) * floor_blur;
    if (most_height < settings_.gauss_peak_power_thresh / 3) return;

    const Estimate misfit = chi_square(centre, floor, height, height);
    const Estimate null_misfit = chi_square(centre, floor, height, 0);
    // The terms in the square of the blur cover what the slopes leave out.
    const auto margin = [&](const Estimate& chi) {
      return blur * chi.slope + (blur * blur + kFloatMargin) * chi.value;
    };
    const double chisqr = misfit.value - margin(misfit);
    const double null_chisqr = null_misfit.value + margin(null_misfit);
    if (chisqr > settings_.gauss_chi_sq_thresh || null_chisqr - chisqr < bound.least_gain) return;

    candidate.may_report |= most_height >= settings_.gauss_peak_power_thresh &&
                            null_chisqr >= model_.null_chi_sq_thresh;
    const double score = model_.shape_score(chisqr) + model_.null_score(null_chisqr);
    candidate.ceiling = std::max(candidate.ceiling, static_cast<float>(score));
  }

  const GaussianModel& model_;
  const AnalysisSettings& settings_;
  PowerError error_;
  std::vector<float> points_;
  std::vector<double> before_;
  float highest_ = 0;
  float least_total_ = 0;
};

}  // namespace

void check_gaussians(const Context& context, Series& series) {
  Nominations& nominations = context.nominations;
  const LengthPlan& shape = series.shape();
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
    for (int centre = shape.gaussian.first_centre; centre < shape.gaussian.end_centre; ++centre) {
      fits.consider(centre, nominations.gaussian_bound(shape.length), candidate);
    }
    return candidate.may_report || candidate.ceiling >= nominations.bar(Kind::gaussian);
  };
  if (series.confirms(any_fit_matters)) nominations.add(candidate);
}

}  // namespace starsieve::cpu
