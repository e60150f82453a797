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

    float misfit = 0;
    float null_misfit = 0;
    const auto scale = static_cast<float>(1 / floor);
    for (int i = 0; i < model_.points; ++i) {
      const auto excess = static_cast<float>(height * model_.weights[std::abs(i - centre)]);
      const float weight = 1 / (2 * std::sqrt(std::max(excess, 0.F)) + 1);
      const float seen = points_[i] * scale - 1;
      misfit += (seen - excess) * (seen - excess) * weight;
      null_misfit += seen * seen * weight;
    }
    // The points move a chi-square directly, through the floor, and through the bell's height.
    const auto margin = [&](double chi) {
      return blur * 2 * std::sqrt(2 * top * chi / model_.points) +
             floor_blur * 2 * (chi + std::sqrt(chi)) +
             (most_height - height) / std::max(std::abs(height), 1e-3) * chi / 2;
    };
    double chisqr = static_cast<double>(misfit) * model_.group / model_.points;
    double null_chisqr = static_cast<double>(null_misfit) * model_.group / model_.points;
    chisqr -= margin(chisqr);
    null_chisqr += margin(null_chisqr);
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
