#include "cuda/stages/ladder_stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "cuda/runtime/tap_table.h"
#include "engine/plan/shortcuts/ladder_margins.h"

namespace starsieve::gpu {

LadderStage::LadderStage(const SearchPlan& plan, const LadderPlanner& planner,
                         const SpectrumStage& spectra, Workspace& workspace)
    : plan_(plan), planner_(planner), spectra_(spectra) {
  if (planner.lengths() == 0) return;
  totals_ =
      workspace.allocate<RungTotals>(planner.most_rows(1 << std::countr_zero(planner.lengths())));
  const ShiftTaps& table = planner.spike_taps();
  for (int entry = 0; entry < table.entries(); ++entry) {
    spike_gain_ = std::max(spike_gain_, window_gain(table.at(entry)));
  }
  spike_taps_ = upload_taps(table, workspace);
  std::copy_n(planner.rate_taps().at(0.5).begin(), kRateTaps, midway_.taps);
}

void LadderStage::climb(const Pass& pass, const Rungs& rungs, const LadderStep* steps,
                        const Bars& bars, Transforms& transforms, StageClock& clock) {
  const ClimbTask task = {rungs,
                          steps,
                          totals_.data(),
                          {bars.spike, bars.autocorr},
                          static_cast<int>(plan_.header.analysis.autocorr_min_delay_bins),
                          spike_taps_.data(),
                          spike_gain_,
                          planner_.loudest_part(pass.length())};
  const int padded = 2 * pass.length();
  const bool autocorrs = plan_.of_length(pass.length()).autocorrs;
  float2* half_bins = spectra_.room();
  float2* ripple = autocorrs ? half_bins + rungs.rows() * padded : nullptr;

  clock.run(Stage::half_bin_spectra, pass, [&] {
    check(launch_rung_dechirp(pass, task, spectra_.samples(), half_bins), "dechirping");
    transforms.run_rows(padded, rungs.rows(), half_bins, CUFFT_INVERSE);
    check(launch_rung_totals(pass, task, half_bins, ripple), "summing spectra");
  });
  clock.run(Stage::coarse_spikes, pass,
            [&] { check(launch_coarse_spikes(pass, task, half_bins), "bounding spikes"); });
  if (!autocorrs) return;

  auto* lags = reinterpret_cast<float4*>(half_bins);
  clock.run(Stage::lag_transforms, pass, [&] {
    transforms.run_rows(padded, rungs.rows(), ripple, CUFFT_INVERSE);
    check(launch_lags(pass, task, ripple, lags), "separating lags");
  });
  clock.run(Stage::coarse_autocorrs, pass, [&] {
    check(launch_coarse_autocorrs(pass, task, midway_, lags), "bounding autocorrelations");
  });
}

// A card that gave no measure at all fails the judge's probes.
void check_probe_climb(const StepJob& job, const StepOutcome& outcome) {
  for (const Finder finder : {kSpike, kAutocorr}) {
    if (outcome.probe_measures[finder] == 0) continue;
    const auto measure = std::bit_cast<float>(float_bits(outcome.probe_measures[finder]));
    const auto ceiling = std::bit_cast<float>(outcome.ceilings[finder]);
    if (measure == kUnmeasured || ceiling >= kProbeShare * measure) continue;
    throw ScreenFailure(
        ScreenFailure::Cause::miscalculating,
        fmt::format(
            "its coarse rates gave at most {:.5g} for a probe of {:.5g} ({}, row {} of step {})",
            ceiling, measure, name_of(static_cast<Kind>(finder)), job.probe_rows[finder],
            job.step));
  }
}

}  // namespace starsieve::gpu
