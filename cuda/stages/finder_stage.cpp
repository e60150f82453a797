#include "cuda/stages/finder_stage.h"

#include <algorithm>

namespace starsieve::gpu {

FinderStage::FinderStage(const SearchPlan& plan, const Sizing& sizing, int most_steps,
                         Workspace& workspace)
    : plan_(plan), sizing_(sizing) {
  const std::size_t samples = static_cast<std::size_t>(most_steps) * plan.quantities.samples;
  power_ = workspace.allocate<float>(samples);
  meetings_ = workspace.allocate_zeros<RowMeeting>(samples / kLongestUnsharedRow + 1);
  for (const int length : plan.quantities.lengths) {
    const LengthPlan& shape = plan.of_length(length);
    if (shape.autocorrs) reordered_ = workspace.allocate<float2>(samples / 2);
    if (shape.gaussians) {
      gaussian_tables_.try_emplace(length, shape.gaussian, plan.header.analysis, workspace);
    }
    if (shape.pulses) fold_tables_.try_emplace(length, shape, sizing, workspace);
  }
}

void FinderStage::run(const Pass& pass, bool folds, const Bars& bars, float2* spectra,
                      Transforms& transforms, StageClock& clock) {
  const AnalysisSettings& settings = plan_.header.analysis;
  const LengthPlan& shape = plan_.of_length(pass.length());
  const bool has_segments = shape.triplets || folds;

  clock.run(Stage::spikes, pass, [&] {
    const PowerTask task = {shape.spikes,
                            {bars.spike, static_cast<float>(settings.spike_thresh)},
                            shape.gaussians || has_segments ? power_.data() : nullptr,
                            shape.autocorrs ? reinterpret_cast<float*>(reordered_.data()) : nullptr,
                            meetings_.data()};
    check(launch_power(pass, spectra, task), "seeking spikes");
  });
  if (shape.autocorrs) {
    clock.run(Stage::autocorrs, pass, [&] {
      transforms.run(pass, pass.length() / 2, reordered_.data(), CUFFT_FORWARD);
      const AutocorrTask task = {static_cast<int>(settings.autocorr_min_delay_bins),
                                 {bars.autocorr, static_cast<float>(settings.autocorr_thresh)},
                                 meetings_.data()};
      check(launch_autocorrs(pass, reordered_.data(), task), "seeking autocorrelations");
    });
  }
  search_series(pass, folds, bars, spectra, clock);
}

void FinderStage::search_series(const Pass& pass, bool folds, const Bars& bars, float2* room,
                                StageClock& clock) {
  const LengthPlan& shape = plan_.of_length(pass.length());
  auto* scratch = reinterpret_cast<float*>(room);
  if (shape.gaussians) {
    clock.run(Stage::gaussians, pass, [&] {
      const GaussianTask task = gaussian_tables_.at(shape.length).task(bars);
      check(launch_gaussians(pass, power_.data(), scratch, task), "seeking Gaussians");
    });
  }
  if (shape.triplets || folds) search_segments(pass, folds, bars, scratch, clock);
}

// `scratch` has two words for each sample. A step has at most one column, and one bin, for each.
void FinderStage::search_segments(const Pass& pass, bool folds, const Bars& bars, float* scratch,
                                  StageClock& clock) {
  const LengthPlan& shape = plan_.of_length(pass.length());
  const Segments& segments = shape.segments;
  const int count = pass.steps * segments.count * shape.length;
  const Columns columns = {.length = segments.length,
                           .advance = segments.advance,
                           .segments = segments.count,
                           .last_start = segments.last_start,
                           .count = count,
                           .power = power_.data(),
                           .means = scratch,
                           .reports = reinterpret_cast<unsigned*>(scratch + count)};
  clock.run(Stage::triplets, pass, [&] {
    const SegmentTask task = {
        shape.triplets, folds, static_cast<float>(plan_.header.analysis.triplet_thresh),
        sizing_.values_per_launch(), folds ? fold_tables_.at(shape.length).gate(bars) : FoldGate{}};
    check(launch_segments(pass, columns, task), "seeking triplets");
  });
  if (!folds) return;
  clock.run(Stage::pulses, pass, [&] {
    check(launch_folds(pass, columns, fold_tables_.at(shape.length).task(bars)), "seeking pulses");
  });
}

}  // namespace starsieve::gpu
