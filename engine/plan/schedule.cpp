#include "engine/plan/schedule.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <tuple>

#include "engine/base/limits.h"
#include "engine/base/rounding.h"
#include "engine/plan/fold_plan.h"

namespace starsieve {
namespace {

// Which lengths each finder applies to, and how finely each has to be chirped.
class LengthRules {
 public:
  LengthRules(const WorkunitHeader& header, const Quantities& quantities)
      : header_(header), settings_(header.analysis), quantities_(quantities) {
    const double samples = quantities.samples;
    const auto length_for = [&](std::int64_t values) {
      return samples / (static_cast<double>(values) * quantities.beams * settings_.pulse_beams);
    };
    min_pulse_ = std::ceil(length_for(settings_.pulse_max));
    max_pulse_ = std::min<double>(std::floor(length_for(settings_.pulse_min)),
                                  static_cast<double>(settings_.pulse_fft_max));
    for (const int length : quantities.lengths) {
      if (length <= max_pulse_ && can_hold_a_pulse(length)) useful_ = length;
    }
  }

  bool fits_gaussians(int length) const {
    return quantities_.drifting && length <= quantities_.samples / settings_.gauss_pot_length;
  }

  bool folds_pulses(int length, std::int64_t ordinal) const {
    if (length < min_pulse_ || length > useful_) return false;
    return !quantities_.drifting || (fits_gaussians(length) && ordinal % 2 == 0);
  }

  double chirp_spacing(int length) const {
    const double spectrum_time =
        quantities_.duration / (static_cast<double>(quantities_.samples) / length);
    const double beam_time = quantities_.duration / header_.true_angle_range * quantities_.beam;
    double time_in_bin = spectrum_time;
    if (fits_gaussians(length)) {
      time_in_bin = 2 * beam_time;
    } else if (length <= max_pulse_ && length <= quantities_.samples / settings_.triplet_min) {
      time_in_bin = std::min(beam_time, quantities_.beam / settings_.pot_min_slew);
    }
    return settings_.chirp_resolution / (time_in_bin * spectrum_time);
  }

  // Negative if no entry names the length.
  double chirp_limit(int length) const {
    double limit = -1;
    for (const ChirpRange& range : settings_.chirps) {
      if (range.fft_len_flags & length) limit = std::max(limit, range.chirp_limit);
    }
    return limit;
  }

 private:
  bool can_hold_a_pulse(int length) const {
    const double values = round_half_up(static_cast<double>(quantities_.samples) / length /
                                        (settings_.pulse_beams * quantities_.beams));
    const int phases = (static_cast<int>(std::min(values, 1e9)) / 2 + 1) / 2;
    return phases > 0 && pulse_level(3, phases, settings_.pulse_thresh) <= values;
  }

  const WorkunitHeader& header_;
  const AnalysisSettings& settings_;
  const Quantities& quantities_;
  double min_pulse_ = 0;
  double max_pulse_ = 0;
  int useful_ = 0;
};

std::size_t checked_step_count(const LengthRules& rules, const Quantities& quantities,
                               double chirp_unit) {
  double steps = 0;
  for (const int length : quantities.lengths) {
    const double limit = rules.chirp_limit(length);
    if (limit < 0) continue;
    if (!(chirp_unit > 0 && std::isfinite(chirp_unit) && limit / chirp_unit < 1e15)) {
      throw InputError(
          "chirp_resolution, pot_min_slew and true_angle_range give no usable spacing of chirp "
          "rates");
    }
    steps += 2 * std::floor(limit / rules.chirp_spacing(length)) + 1;
  }
  if (steps > limits::kSteps) {
    throw InputError(
        fmt::format("chirp_limit and chirp_resolution ask for {:.0f} steps, and the limit is {}",
                    steps, limits::kSteps));
  }
  return static_cast<std::size_t>(steps);
}

}  // namespace

Schedule make_schedule(const WorkunitHeader& header, const Quantities& quantities) {
  const LengthRules rules(header, quantities);
  Schedule schedule;
  if (header.analysis.tones_only != 0) return schedule;
  schedule.chirp_unit = std::numeric_limits<double>::infinity();
  for (const int length : quantities.lengths) {
    schedule.chirp_unit = std::min(schedule.chirp_unit, rules.chirp_spacing(length));
  }
  schedule.steps.reserve(checked_step_count(rules, quantities, schedule.chirp_unit));

  for (const int length : quantities.lengths) {
    const double spacing = rules.chirp_spacing(length);
    const double limit = rules.chirp_limit(length);
    // The rate is a running sum, not a product: its rounding decides the last step.
    double rate = 0;
    for (std::int64_t ordinal = 0; rate <= limit; ++ordinal) {
      Step step{static_cast<std::int64_t>(round_half_up(rate / schedule.chirp_unit)), length,
                rules.fits_gaussians(length), rules.folds_pulses(length, ordinal)};
      schedule.steps.push_back(step);
      step.chirp_index = -step.chirp_index;
      if (ordinal > 0) schedule.steps.push_back(step);
      rate += spacing;
    }
  }
  const auto place = [](const Step& step) {
    return std::tuple(std::abs(step.chirp_index), step.chirp_index < 0, step.length);
  };
  std::sort(schedule.steps.begin(), schedule.steps.end(),
            [&](const Step& a, const Step& b) { return place(a) < place(b); });
  return schedule;
}

}  // namespace starsieve
