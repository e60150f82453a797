#include "cuda/stages/spectrum_stage.h"

#include <algorithm>
#include <cmath>

#include "cuda/kernels/kernels.h"

namespace starsieve::gpu {
namespace {

// Only silence may come out as 0.
std::vector<float> to_floats(const std::vector<double>& means) {
  std::vector<float> floats(means.size());
  std::transform(means.begin(), means.end(), floats.begin(), [](double mean) {
    return mean == 0 ? 0 : std::max(static_cast<float>(mean), std::numeric_limits<float>::min());
  });
  return floats;
}

}  // namespace

SpectrumStage::SpectrumStage(const SearchInput& input, int most_steps, Workspace& workspace)
    : spectra_(workspace.allocate<float2>(most_steps * input.flat.size())) {
  const double gain = input.mean_power > 0 ? 1 / std::sqrt(input.mean_power) : 1;
  std::vector<float2> samples(input.flat.size());
  std::vector<double> means(samples.size());
  for (std::size_t n = 0; n < samples.size(); ++n) {
    const double re = gain * input.flat.re[n];
    const double im = gain * input.flat.im[n];
    samples[n] = {static_cast<float>(re), static_cast<float>(im)};
    means[n] = re * re + im * im;
  }
  samples_ = workspace.upload<float2>(samples);

  // By Parseval's theorem, a spectrum has the mean power of its samples.
  for (int log2_length = 1; means.size() > 1; ++log2_length) {
    for (std::size_t t = 0; t < means.size() / 2; ++t) {
      means[t] = (means[2 * t] + means[2 * t + 1]) / 2;
    }
    means.resize(means.size() / 2);
    if (input.plan.of_length(1 << log2_length).length != 0) {
      means_[log2_length] = workspace.upload<float>(to_floats(means));
    }
  }
}

float2* SpectrumStage::make(const Pass& pass, Transforms& transforms, StageClock& clock) {
  clock.run(Stage::dechirp, pass,
            [&] { check(launch_dechirp(pass, samples_.data(), spectra_.data()), "dechirping"); });
  clock.run(Stage::fft, pass,
            [&] { transforms.run(pass, pass.length(), spectra_.data(), CUFFT_INVERSE); });
  return spectra_.data();
}

}  // namespace starsieve::gpu
