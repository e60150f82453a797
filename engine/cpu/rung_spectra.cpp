#include "engine/cpu/rung_spectra.h"

#include <algorithm>

namespace starsieve::cpu {
namespace {

// For fewer spectra than this, splitting one does not pay.
constexpr int kFewestFromBands = 5;

}  // namespace

bool RungSpectra::transform_whole(const RateLadder& ladder, int t, std::int64_t rung) {
  const int length = ladder.run().length;
  Chirped samples = context_.tables.samples(t * length, ladder.quadratic_of(rung));
  samples.origin = -length / 2;
  return whole_.compute(samples, length, context_.tables.rows(length).mean[t], nullptr);
}

RungSurvey* RungSpectra::survey_whole(const RateLadder& ladder, int t, std::int64_t rung,
                                      const SurveyWants& wants) {
  if (!transform_whole(ladder, t, rung)) return nullptr;
  survey_bins(whole_.bins, whole_.layout, wants, survey_);
  return &survey_;
}

RungSurvey* RungSpectra::survey(const RateLadder& ladder, int t, std::int64_t rung,
                                std::int64_t last_rung, int stride, const SurveyWants& wants) {
  context_.control.pass();
  const StageClock::Scope scope(context_.clock, Stage::half_bin_spectra);
  const RateRun& run = ladder.run();
  const SubBandPlan& plan = context_.tables.sub_bands();
  if (run_ != &run || t_ != t || std::abs(rung - rung_) > SubBandPlan::kReach) {
    if ((last_rung - rung) / stride + 1 < kFewestFromBands) {
      return survey_whole(ladder, t, rung, wants);
    }
    run_ = &run;
    t_ = t;
    rung_ = rung + std::min<std::int64_t>(SubBandPlan::kReach, (last_rung - rung) / 2);
    usable_ = transform_whole(ladder, t, rung_);
    energy_ = whole_.energy;
    if (usable_) split_into_bands(plan, whole_.bins, whole_.layout, bands_);
  }
  if (usable_) {
    survey_bands(plan, bands_, run.sign * static_cast<int>(rung - rung_),
                 context_.tables.half_bins(run.length).fft.output, wants, survey_);
    const auto is_sound = [&](double total) {
      return HalfBinSpectrum::is_sound({total, survey_.peak}, energy_, run.length);
    };
    if (std::ranges::all_of(survey_.totals, is_sound)) return &survey_;
  }
  return survey_whole(ladder, t, rung, wants);
}

}  // namespace starsieve::cpu
