#include "engine/plan/plan.h"

#include <cmath>

#include "engine/base/rounding.h"

namespace starsieve {
namespace {

LengthPlan plan_length(const WorkunitHeader& header, const Quantities& quantities,
                       const Step& first_step) {
  const AnalysisSettings& settings = header.analysis;
  LengthPlan plan;
  plan.length = first_step.length;
  plan.spectra = quantities.samples / plan.length;
  const bool has_bins = plan.length > 1;  // bin 0 is never searched

  plan.spikes = has_bins && settings.spikes_per_spectrum > 0 &&
                plan.length >= std::ceil(settings.spike_thresh);
  plan.autocorrs = plan.length == settings.autocorr_fftlen && settings.autocorr_per_spectrum > 0 &&
                   plan.length / 2 > std::max<std::int64_t>(settings.autocorr_min_delay_bins, 1);

  if (has_bins && first_step.fits_gaussians) {
    plan.gaussian = GaussianModel(header, quantities, plan.spectra);
    const GaussianModel& model = plan.gaussian;
    const bool has_floor = model.first_centre + 2 * model.half_width + 1 < model.points;
    plan.gaussians = has_floor && model.first_centre < model.end_centre;
  }

  const Segments segments = make_segments(header, quantities, plan.spectra);
  plan.triplets = has_bins && segments.length >= settings.triplet_min &&
                  segments.length >= std::ceil(3 * settings.triplet_thresh) &&
                  segments.length <= settings.triplet_max;
  plan.pulses = has_bins && first_step.folds_pulses && segments.length >= 3;
  if (plan.triplets || plan.pulses) plan.segments = segments;
  if (plan.pulses) plan.folds = FoldPlan(segments.length, settings.pulse_thresh);
  return plan;
}

}  // namespace

SearchPlan::SearchPlan(const WorkunitHeader& workunit_header)
    : header(workunit_header),
      quantities(header),
      schedule(make_schedule(header, quantities)),
      lengths_(32) {
  // Every length has a step at rate 0, which does all that any of its steps does.
  for (const Step& step : schedule.steps) {
    if (step.chirp_index != 0) break;
    lengths_[std::countr_zero(static_cast<unsigned>(step.length))] =
        plan_length(header, quantities, step);
  }
}

double SearchPlan::chirp_turns(const Step& step) const {
  return f32(chirp_rate(step)) / (2 * header.sample_rate * header.sample_rate);
}

std::uint64_t SearchPlan::chirp_turns_fixed(const Step& step) const {
  return fixed_turns(chirp_turns(step));
}

}  // namespace starsieve
