// The stage that makes the waterfall: the complex spectra of each step of a pass.
#pragma once

#include <array>

#include "cuda/runtime/stage_clock.h"
#include "cuda/runtime/transforms.h"
#include "engine/plan/search_input.h"

namespace starsieve::gpu {

class SpectrumStage {
 public:
  SpectrumStage(const SearchInput& input, int most_steps, Workspace& workspace);

  // For Pass::spectrum_means.
  const float* spectrum_means(int log2_length) const { return means_[log2_length].data(); }

  // Queues the work. The spectra are [step][time][bin], with a mean power of 1, and the caller may
  // overwrite them.
  float2* make(const Pass& pass, Transforms& transforms, StageClock& clock);

  // For a shortcut, which makes spectra of its own: the samples, and the memory of a pass's
  // spectra.
  const float2* samples() const { return samples_.data(); }
  float2* room() const { return spectra_.data(); }

 private:
  DeviceArray<float2> samples_;
  DeviceArray<float2> spectra_;
  std::array<DeviceArray<float>, 32> means_;  // by log2 of the length
};

}  // namespace starsieve::gpu
