#include "engine/cpu/tone_waterfall.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/cpu/half_bin_spectrum.h"
#include "engine/cpu/kernels/fft.h"

namespace starsieve::cpu {

ToneTables::ToneTables(const ToneInput& input)
    : plan(input.plan),
      re(input.samples.size()),
      im(input.samples.size()),
      fft(square_layout(plan.length)),
      half_bin(half_bin_window(fft.input)),
      unit(kPowerUnit) {
  for (std::size_t n = 0; n < re.size(); ++n) {
    re[n] = input.samples[n].real();
    im[n] = input.samples[n].imag();
  }
  while (unit * plan.threshold > kSaturatedSum * 0.6) unit /= 2;
}

bool ToneWaterfall::add_in_16_bits(const ToneTables& tables, const Chirped& samples,
                                   const PowerRow& row) {
  const int length = tables.plan.length;
  const FourStepFft<std::int16_t>& fft = tables.fft;
  const double gain = std::sqrt(kPowerUnit * 32768.0 / length) / fft.gain;
  const double energy = dechirp(samples, fft.input, static_cast<float>(gain), nullptr,
                                with_room(dechirped_, 2 * length));
  const double expected = energy * length * fft.gain * fft.gain / 32768;
  for (const int half : {0, 1}) {
    std::int16_t* const spectrum = with_room(halves_[half], 2 * length);
    transform(fft, dechirped_.data(), half == 1 ? tables.half_bin.data() : nullptr, spectrum,
              scratch_);
    const PowerSummary summary = summarise(spectrum, length, nullptr);
    if (summary.peak > HalfBinSpectrum::kHighestPeak ||
        !keeps_energy(summary.total, expected, length, 3e-4 * kPowerUnit)) {
      return false;
    }
  }
  add_half_bin_powers(halves_[0].data(), halves_[1].data(), fft.output, row);
  return true;
}

void ToneWaterfall::add_in_floats(const ToneTables& tables, Chirped samples, const PowerRow& row) {
  const int length = tables.plan.length;
  if (!float_fft_) float_fft_.emplace(square_layout(length));
  Buffer<float> dechirped(2 * static_cast<std::size_t>(length));
  Buffer<float> spectrum(dechirped.size());
  Buffer<float> scratch;
  const float scale = static_cast<float>(tables.unit) / static_cast<float>(length);
  for (const int half : {0, 1}) {
    samples.linear = half * (std::uint64_t{1} << 63) / length;
    dechirp(samples, float_fft_->input, dechirped.data());
    transform(*float_fft_, dechirped.data(), spectrum.data(), scratch);
    float* const powers = dechirped.data();
    powers_in_order(spectrum.data(), float_fft_->output, powers);
    for (int bin = 0; bin < length; ++bin) {
      std::uint16_t& value = row.values[(2 * bin + half - row.origin) & (2 * length - 1)];
      const float sum =
          (row.is_first ? 0.5F : static_cast<float>(value) + 0.5F) + powers[bin] * scale;
      value = static_cast<std::uint16_t>(std::min<float>(sum, kSaturatedSum));
    }
  }
}

ToneRows ToneWaterfall::compute(const ToneTables& tables, int rate, const RunControl& control) {
  const TonePlan& plan = tables.plan;
  const int period = plan.half_bins();
  const int before = -kLowestShear * plan.tree_rows;
  const int origin = (plan.first_start(rate) - before) & (period - kStripLanes);
  const int offset = before + ((plan.first_start(rate) - before) & (kStripLanes - 1));
  const int needed = offset + plan.cells * kCellWidth + tone_overhang(plan.tree_rows);
  // An odd number of cache lines, so that the rows do not share their sets.
  const std::size_t stride = ((std::max(needed, period) / kStripLanes + 1) | 1) * kStripLanes;
  const std::size_t most = period + 2 * before + tone_overhang(plan.tree_rows) + 4 * kStripLanes;
  std::uint16_t* const powers = with_room(powers_, most * plan.spectra);

  const int shift = std::countr_zero(static_cast<unsigned>(kPowerUnit / tables.unit));
  for (int t = 0; t < plan.spectra; ++t) {
    control.pass();
    std::uint16_t* const values = powers + t * stride;
    for (int polarisation = 0; polarisation < plan.polarisations; ++polarisation) {
      const auto first = static_cast<std::size_t>(polarisation * plan.spectra + t) * plan.length;
      const Chirped samples{&tables.re[first], &tables.im[first], std::int64_t{t} * plan.length,
                            plan.quadratic(rate)};
      const PowerRow row{values, origin, needed, shift, polarisation == 0};
      if (!add_in_16_bits(tables, samples, row)) add_in_floats(tables, samples, row);
    }
    for (int done = period; done < needed; done += period) {
      std::copy_n(values, std::min(period, needed - done), values + done);
    }
  }
  return {powers + offset, static_cast<std::ptrdiff_t>(stride), plan.spectra, plan.tree_rows};
}

}  // namespace starsieve::cpu
