#include "engine/cpu/half_bin_spectrum.h"

#include <algorithm>
#include <cmath>

namespace starsieve::cpu {

bool keeps_energy(double found, double expected, int length, double tolerance_a_bin) {
  // Rounding moves each power by about 0.5 (rms). A false alarm costs only time.
  return std::abs(found - expected) <= 4 * std::sqrt(length) + tolerance_a_bin * length;
}

bool HalfBinSpectrum::compute(const Chirped& samples, int length, float usual_power,
                              const float* taper) {
  context_.control.pass();
  const StageClock::Scope scope(context_.clock, Stage::half_bin_spectra);
  const HalfBinFft& tables = context_.tables.half_bins(length);
  const FourStepFft<std::int16_t>& fft = tables.fft;
  layout = fft.output;

  const double gain = std::sqrt(kPowerUnit * 32768.0 / usual_power) / fft.gain;
  const double of_samples =
      dechirp(samples, fft.input, static_cast<float>(gain), taper, with_room(samples_, 2 * length));
  energy = of_samples * length * fft.gain * fft.gain / 32768;
  peak = 0;
  for (const int half : {0, 1}) {
    const PowerSummary summary = transform(tables, samples_.data(), kAnySize, half,
                                           with_room(bins[half], 2 * length), scratch_);
    peak = std::max(peak, summary.peak);
    if (!is_sound(summary, energy, length)) return false;
  }
  return true;
}

bool HalfBinSpectrum::is_sound(const PowerSummary& half, double energy, int length) {
  // No sum has over twice the power of all the bins together, so this much cannot reach 32768. The
  // powers of so faint a spectrum are mostly rounded to 0, which would look like a loss.
  constexpr double kTooFaintToClip = 16000;
  if (half.peak > kHighestPeak) return false;
  return energy < kTooFaintToClip || keeps_energy(half.total, energy, length, 3e-4 * kPowerUnit);
}

}  // namespace starsieve::cpu
