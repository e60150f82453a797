#include "cuda/stages/interpolation_stage.h"

#include "cuda/runtime/tap_table.h"

namespace starsieve::gpu {
namespace {

std::vector<float> tapered_means(const SearchInput& input, std::span<const float> taper) {
  const SplitComplex& flat = input.flat;
  std::vector<float> means(flat.size() / taper.size());
  std::size_t n = 0;
  for (float& mean : means) {
    double energy = 0;
    for (const double gain : taper) {
      energy += gain * gain * (flat.re[n] * flat.re[n] + flat.im[n] * flat.im[n]);
      ++n;
    }
    mean = static_cast<float>(energy / input.mean_power / static_cast<double>(taper.size()));
  }
  return means;
}

}  // namespace

InterpolationStage::InterpolationStage(const SearchInput& input, const SharingPlanner& planner,
                                       SpectrumStage& spectra, Workspace& workspace)
    : spectra_(spectra) {
  if (planner.errors().empty()) return;
  for (const auto& [length, error] : planner.errors()) {
    const std::vector<float> taper = taper_of(kWaterfallTaps, length);
    tapers_[length] = {workspace.upload<float>(taper),
                       workspace.upload<float>(tapered_means(input, taper))};
  }
  taps_ = upload_taps(planner.taps(), workspace);
  meetings_ = workspace.allocate_zeros<RowMeeting>(
      kMostPassGroups * input.flat.size() / kLongestUnsharedRow + 1);
}

void InterpolationStage::make(const Pass& pass, const SharePlan& share, float spike_bar,
                              float* power, Transforms& transforms, StageClock& clock) {
  const Taper& taper = tapers_.at(pass.length());
  const PassGroups& groups = share.groups;
  float2* sources = spectra_.room();
  clock.run(Stage::half_bin_spectra, pass, [&] {
    check(launch_source_dechirp(pass, groups, spectra_.samples(), taper.gains.data(), sources),
          "dechirping");
    transforms.run_rows(2 * pass.length(), groups.count * pass.spectra, sources, CUFFT_INVERSE);
    check(launch_vet_sources(pass, groups, sources, taper.means.data(), meetings_.data()),
          "summing spectra");
  });
  clock.run(Stage::interpolation, pass, [&] {
    check(launch_interpolation(pass, groups, sources, {taps_.data(), spike_bar, power}),
          "interpolating");
  });
  if (share.checked_job) spot_check(pass, *share.checked_job, power, transforms, clock);
}

void InterpolationStage::spot_check(Pass pass, int job, const float* power, Transforms& transforms,
                                    StageClock& clock) {
  pass.steps = 1;
  pass.jobs += job;
  pass.outcomes += job;
  const float2* spectra = spectra_.make(pass, transforms, clock);
  clock.run(Stage::spot_checks, pass, [&] {
    check(launch_spot_check(pass, spectra, power + job * pass.step_samples()),
          "checking an interpolation");
  });
}

}  // namespace starsieve::gpu
