#include "engine/cpu/coarse_spikes.h"

#include <algorithm>
#include <limits>

#include "engine/cpu/kernels/spike_gate.h"

namespace starsieve::cpu {

// Returns the most by which any of the steps' taps can multiply a window's weighted energy.
float CoarseSpikes::gather_taps(int length, int t, std::uint64_t quadratic,
                                std::span<const std::uint32_t> steps) {
  constexpr int kCount = kSpikeTaps.count;
  const ShiftTaps& table = context_.tables.spike_taps();
  taps_.assign((steps.size() + kBlock - 1) / kBlock * kCount * kBlockSize, 0);
  float most_gain = 0;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const std::uint64_t own = context_.quadratic(steps[i]);
    const auto taps = table.at(table.first_entry(bend_of(own - quadratic, length)) +
                               place_taps(kSpikeTaps, shift_of(own, length, t), length).fraction);
    float* lane = &taps_[i / kBlock * kCount * kBlockSize + i % kBlock];
    for (int j = 0; j < kCount; ++j) {
      lane[j * kBlockSize] = taps[j].real();
      lane[j * kBlockSize + kBlock] = taps[j].imag();
    }
    most_gain = std::max(most_gain, window_gain(taps));
  }
  return most_gain;
}

std::vector<float> CoarseSpikes::ceilings(const HalfBinSpectrum& spectrum, int t,
                                          std::uint64_t quadratic,
                                          std::span<const std::uint32_t> steps) {
  const StageClock::Scope scope(context_.clock, Stage::coarse_spikes);
  const Columns layout = spectrum.layout;
  const int length = layout.length();
  const float loudest_part = kPowerUnit * context_.tables.loudness.unevenness(length, t);
  const PowerError error = PowerError::of_taps(kSpikeTaps.error, loudest_part, spectrum.peak);
  const float bar = std::clamp(context_.nominations.bar(Kind::spike), 0.F, 1000.F) * kPowerUnit;
  const float least_energy =
      error.least_measured(bar, 1) / gather_taps(length, t, quadratic, steps);

  // Each power may have been rounded down by 1.
  constexpr float kWeights = kSpikeTaps.count - 4 + 4 * kEndWeight;
  const auto ripple_bar = static_cast<int>(2 * (least_energy - kWeights * (kPowerUnit + 1)));
  const std::size_t too_many = length / 4;
  windows_.clear();
  find_bright_windows(spectrum.ripple.data(), layout, ripple_bar, too_many, scratch_, windows_);
  std::vector<float> result(steps.size(), std::numeric_limits<float>::infinity());
  if (windows_.size() >= too_many) return result;

  peaks_.assign((steps.size() + kBlock - 1) / kBlock * kBlock, 0);
  for (const int first : windows_) {
    std::array<float, kSpikeTaps.count> re;
    std::array<float, kSpikeTaps.count> im;
    for (int i = 0; i < kWindowBins; ++i) {
      const std::size_t at = layout.offset_of((first + i) & (length - 1));
      for (const int half : {0, 1}) {
        re[2 * i + half] = spectrum.bins[half][at];
        im[2 * i + half] = spectrum.bins[half][at + kBlock];
      }
    }
    raise_peaks(re.data(), im.data(), taps_.data(), static_cast<int>(peaks_.size()), peaks_.data());
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    result[i] = error.most_true(peaks_[i] / 32768, 1) / kPowerUnit;
  }
  return result;
}

}  // namespace starsieve::cpu
