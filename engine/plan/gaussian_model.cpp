#include "engine/plan/gaussian_model.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/base/gamma.h"
#include "engine/base/rounding.h"

namespace starsieve {

GaussianModel::GaussianModel(const WorkunitHeader& header, const Quantities& quantities,
                             int spectra) {
  const AnalysisSettings& settings = header.analysis;
  points = static_cast<int>(settings.gauss_pot_length);
  group = spectra / points;
  const unsigned length = std::bit_floor(static_cast<unsigned>(quantities.samples / spectra));
  const double covered = static_cast<double>(length) * group * points / quantities.samples;
  duration = quantities.duration * covered;

  const double degrees_a_point = header.true_angle_range * covered / points;
  sigma = static_cast<float>(std::clamp(quantities.beam / 2.35482 / degrees_a_point, 1e-9, 1e9));
  const auto in_points = [&](double x) {
    return static_cast<int>(std::clamp<double>(round_half_up(x), 0, points - 1));
  };
  half_width = in_points(sigma);
  first_centre = in_points(settings.pot_t_offset * sigma);
  end_centre = std::max(points - first_centre, first_centre);

  for (int d = 0; d < points; ++d) {
    weights.push_back(std::exp(-0.693 * d * d / (static_cast<double>(sigma) * sigma)));
  }
  double total = 0;
  for (int d = -half_width; d <= half_width; ++d) total += weights[std::abs(d)];
  peak_scale = 1 / total;

  null_chi_sq_thresh = settings.null_chi_sq_threshold();
  shape_offset = log_gamma_q((points - 2) / 2.0, settings.gauss_chi_sq_thresh * points / 2);
  null_offset = log_gamma_q((points - 1) / 2.0, null_chi_sq_thresh * points / 2);
}

double GaussianModel::shape_score(double chisqr) const {
  const double a = (points - 2) / 2.0;
  return log_gamma_q(a, std::max(chisqr * points / 2, a + 1)) - shape_offset;
}

double GaussianModel::null_score(double null_chisqr) const {
  const double b = (points - 1) / 2.0;
  return null_offset - log_gamma_q(b, std::max(null_chisqr * points / 2, b + 1));
}

}  // namespace starsieve
