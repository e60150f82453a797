#include "engine/cpu/rung_spectra.h"

#include <algorithm>

namespace starsieve::cpu {
namespace {

// For fewer spectra than this, splitting one does not pay.
constexpr int kFewestFromBands = 5;

}  // namespace

bool RungSpectra::transform_whole(const RateLadder& ladder, int t, std::int64_t rung,
                                  bool with_ripple, HalfBinSpectrum& spectrum) const {
  const int length = ladder.run().length;
  Chirped samples = context_.tables.samples(t * length, ladder.quadratic_of(rung));
  samples.origin = -length / 2;
  return spectrum.compute(samples, length, context_.tables.rows(length).mean[t], nullptr,
                          with_ripple);
}

bool RungSpectra::compute(const RateLadder& ladder, int t, std::int64_t rung,
                          std::int64_t last_rung, int stride, HalfBinSpectrum& spectrum) {
  context_.control.pass();
  const StageClock::Scope scope(context_.clock, Stage::half_bin_spectra);
  const RateRun& run = ladder.run();
  const SubBandPlan& plan = context_.tables.sub_bands();
  if (run_ != &run || t_ != t || std::abs(rung - rung_) > SubBandPlan::kReach) {
    if ((last_rung - rung) / stride + 1 < kFewestFromBands) {
      return transform_whole(ladder, t, rung, true, spectrum);
    }
    run_ = &run;
    t_ = t;
    rung_ = rung + std::min<std::int64_t>(SubBandPlan::kReach, (last_rung - rung) / 2);
    usable_ = transform_whole(ladder, t, rung_, false, spectrum);
    energy_ = spectrum.energy;
    if (usable_) split_into_bands(plan, spectrum.bins, spectrum.layout, bands_);
  }
  if (usable_) {
    spectrum.layout = context_.tables.half_bins(run.length).fft.output;
    spectrum.energy = energy_;
    join_bands(plan, bands_, run.sign * static_cast<int>(rung - rung_), spectrum.layout,
               spectrum.bins);
    if (spectrum.vet(true)) return true;
  }
  return transform_whole(ladder, t, rung, true, spectrum);
}

}  // namespace starsieve::cpu
