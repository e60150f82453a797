// A Gaussian is a series whose power rises and falls as a source crosses the beam.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/base/rounding.h"
#include "engine/judge/finders.h"
#include "engine/judge/location.h"

namespace starsieve {
namespace {

struct Bell {
  int centre = 0;
  double floor = 0;  // 0 if the centre has to be skipped
  double peak = 0;
};

// A series summed into G points, with a mean of 1 (or all 0).
class Profile {
 public:
  Profile(const GaussianModel& model, std::span<const double> series)
      : model_(model), g_(model.points) {
    for (int i = 0; i < model.points; ++i) {
      const double* group = &series[static_cast<std::size_t>(i) * model.group];
      g_[i] = std::accumulate(group, group + model.group, 0.0);
    }
    const double mean = mean_of(g_);
    for (double& point : g_) point = mean > 0 ? point / mean : 0;
  }

  const std::vector<double>& points() const { return g_; }

  Bell bell_at(int centre) {
    const int size = model_.points;
    if (before_.empty()) {
      before_.resize(size + 1);
      from_.resize(size + 1);
      std::partial_sum(g_.begin(), g_.end(), before_.begin() + 1);
      std::partial_sum(g_.rbegin(), g_.rend(), from_.rbegin() + 1);
    }
    const int s = model_.half_width;
    const int left = std::max(centre - 2 * s, 0);
    const int right = std::min(centre + 2 * s + 1, size);
    if (left + size - right == 0) return {centre, 0, 0};
    const double floor = (before_[left] + from_[right]) / (left + size - right);
    double sum = 0;
    for (int i = std::max(centre - s, 0); i <= std::min(centre + s, size - 1); ++i) {
      sum += (g_[i] - floor) * model_.weights[std::abs(i - centre)];
    }
    return {centre, f32(floor), f32(model_.peak_scale * sum)};
  }

  int likeliest_centre() const {
    const int s = model_.half_width;
    int brightest = 0;
    double most = -1;
    for (int i = 0; i < model_.points; ++i) {
      const double sum =
          std::accumulate(g_.begin() + std::max(i - s + 1, 0), g_.begin() + i + 1, 0.0);
      if (sum > most) {
        most = sum;
        brightest = i;
      }
    }
    return std::clamp(brightest - s / 2, model_.first_centre, model_.end_centre - 1);
  }

 private:
  const GaussianModel& model_;
  std::vector<double> g_;
  std::vector<double> before_;  // the sum of the points before each
  std::vector<double> from_;    // and of those from each on
};

void fit_bell(StepFindings& findings, int bin, const std::vector<double>& g, const Bell& bell) {
  const GaussianModel& model = findings.shape.gaussian;
  double misfit = 0;
  double null_misfit = 0;
  for (int i = 0; i < model.points; ++i) {
    const double excess = bell.peak * model.weights[std::abs(i - bell.centre)] / bell.floor;
    const double variance = 2 * std::sqrt(std::max(excess, 0.0)) + 1;
    const double seen = g[i] / bell.floor - 1;
    misfit += (seen - excess) * (seen - excess) / variance;
    null_misfit += seen * seen / variance;
  }
  const double scale = static_cast<double>(model.group) / model.points;
  const double chisqr = f32(scale * misfit);
  const double null_chisqr = f32(scale * null_misfit);
  if (!(chisqr <= findings.settings.gauss_chi_sq_thresh) || !std::isfinite(null_chisqr)) return;

  const bool reported = bell.peak >= bell.floor * findings.settings.gauss_peak_power_thresh &&
                        null_chisqr >= model.null_chi_sq_thresh;
  const auto score = static_cast<float>(model.shape_score(chisqr) + model.null_score(null_chisqr));
  if (!reported && !findings.could_be_best(Kind::gaussian, score)) return;

  const double seconds = (bell.centre + 0.5) / model.points * f32(model.duration);
  Signal signal = locate(findings.plan, findings.step, Kind::gaussian, bin, seconds);
  const double highest = max_of(g);
  signal.peak_power = bell.peak;
  signal.mean_power = bell.floor;
  signal.sigma = model.sigma;
  signal.chisqr = chisqr;
  signal.null_chisqr = null_chisqr;
  signal.max_power = f32(highest);
  for (const double point : g) {
    signal.pot.push_back(static_cast<std::uint8_t>(round_half_up(point * 255 / highest)));
  }
  findings.add(bin, std::move(signal), score, reported);
}

}  // namespace

void find_gaussians(StepFindings& findings, int bin, std::span<const double> series) {
  const GaussianModel& model = findings.shape.gaussian;
  const auto gate = [&] {
    return findings.gaussian_fitted ? findings.settings.gauss_fit_gate() : 0;
  };
  Profile profile(model, series);
  if (!(f32(max_of(profile.points())) > findings.settings.gauss_power_thresh)) return;
  if (gate() != 0) {
    const Bell bell = profile.bell_at(profile.likeliest_centre());
    if (bell.floor > 0 && bell.peak < bell.floor * gate() / 2) return;
  }
  for (int centre = model.first_centre; centre < model.end_centre; ++centre) {
    const Bell bell = profile.bell_at(centre);
    if (!(bell.floor > 0) || bell.peak < bell.floor * gate()) continue;
    findings.gaussian_fitted = true;
    fit_bell(findings, bin, profile.points(), bell);
  }
}

double gaussian_contrast(const GaussianModel& model, std::span<const double> series) {
  Profile profile(model, series);
  double highest = kNoEstimate;
  for (int centre = model.first_centre; centre < model.end_centre; ++centre) {
    const Bell bell = profile.bell_at(centre);
    if (bell.floor > 0) highest = std::max(highest, bell.peak / bell.floor);
  }
  return highest;
}

}  // namespace starsieve
