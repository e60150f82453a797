#include "engine/cpu/tone_waterfall.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/cpu/half_bin_spectrum.h"
#include "engine/cpu/kernels/dechirp.h"
#include "engine/cpu/kernels/fft.h"
#include "engine/cpu/kernels/power.h"

namespace starsieve::cpu {
namespace {

// One spectrum's samples, as dechirp() reads them.
class SplitSamples {
 public:
  explicit SplitSamples(const TonePlan& plan)
      : plan_(plan), re_(plan.length, 1), im_(plan.length, 0) {}
  SplitSamples(const ToneInput& input, int spectrum) : SplitSamples(input.plan) {
    const Sample* const samples = &input.samples[spectrum * re_.size()];
    for (std::size_t n = 0; n < re_.size(); ++n) {
      re_[n] = samples[n].real();
      im_[n] = samples[n].imag();
    }
  }

  Chirped at(int rate, int half) const {
    return {re_.data(), im_.data(), 0, plan_.quadratic(rate),
            half * (std::uint64_t{1} << 63) / plan_.length};
  }

 private:
  const TonePlan& plan_;
  Buffer<float> re_;
  Buffer<float> im_;
};

}  // namespace

ToneTables::ToneTables(const ToneInput& tone_input)
    : input(tone_input),
      fft(square_layout(input.plan.length)),
      samples(2 * input.samples.size()),
      unit(kPowerUnit) {
  const int length = input.plan.length;
  const auto gain = static_cast<float>(std::sqrt(kPowerUnit * 32768.0 / length) / fft.gain);
  for (int spectrum = 0; spectrum < input.plan.shape(); ++spectrum) {
    const double energy = dechirp(SplitSamples(input, spectrum).at(0, 0), fft.input, gain, nullptr,
                                  &samples[spectrum * fft.input.size()]);
    energies.push_back(energy * length * fft.gain * fft.gain / 32768);
  }
  while (unit * input.plan.threshold > kSaturatedSum * 0.6) unit /= 2;
}

bool ToneWaterfall::add_in_16_bits(const ToneTables& tables, int spectrum, const PowerRow& row) {
  const int length = tables.input.plan.length;
  const FourStepFft<std::int16_t>& fft = tables.fft;
  for (const int half : {0, 1}) {
    std::int16_t* const bins = with_room(halves_[half], 2 * length);
    const PowerSummary summary = transform(fft, &tables.samples[spectrum * fft.input.size()],
                                           chirps_[half].data(), bins, scratch_);
    if (!HalfBinSpectrum::is_sound(summary, tables.energies[spectrum], length)) return false;
  }
  add_half_bin_powers(halves_[0].data(), halves_[1].data(), fft.output, row);
  return true;
}

void ToneWaterfall::add_in_floats(const ToneTables& tables, int spectrum, int rate,
                                  const PowerRow& row) {
  const int length = tables.input.plan.length;
  const SplitSamples samples(tables.input, spectrum);
  if (!float_fft_) float_fft_.emplace(square_layout(length));
  Buffer<float> dechirped(2 * static_cast<std::size_t>(length));
  Buffer<float> bins(dechirped.size());
  Buffer<float> scratch;
  const float scale = static_cast<float>(tables.unit) / static_cast<float>(length);
  for (const int half : {0, 1}) {
    dechirp(samples.at(rate, half), float_fft_->input, dechirped.data());
    transform(*float_fft_, dechirped.data(), bins.data(), scratch);
    float* const powers = dechirped.data();
    powers_in_order(bins.data(), float_fft_->output, powers);
    for (int bin = 0; bin < length; ++bin) {
      std::uint16_t& value = row.values[(2 * bin + half - row.origin) & (2 * length - 1)];
      const float sum =
          (row.is_first ? 0.5F : static_cast<float>(value) + 0.5F) + powers[bin] * scale;
      value = static_cast<std::uint16_t>(std::min<float>(sum, kSaturatedSum));
    }
  }
}

ToneRows ToneWaterfall::compute(const ToneTables& tables, int rate, const RunControl& control) {
  const TonePlan& plan = tables.input.plan;
  const int period = plan.half_bins();
  const int before = -kLowestShear * plan.tree_rows;
  const int origin = (plan.first_start(rate) - before) & (period - kStripLanes);
  const int offset = before + ((plan.first_start(rate) - before) & (kStripLanes - 1));
  const int needed = offset + plan.cells * kCellWidth + tone_overhang(plan.tree_rows);
  // An odd number of cache lines, so that the rows do not share their sets.
  const std::size_t stride = ((std::max(needed, period) / kStripLanes + 3) | 1) * kStripLanes;
  const std::size_t most = period + 2 * before + tone_overhang(plan.tree_rows) + 6 * kStripLanes;
  std::uint16_t* const powers = with_room(powers_, most * plan.spectra + kStripLanes) + kStripLanes;

  const SplitSamples ones(plan);
  for (const int half : {0, 1}) {
    dechirp(ones.at(rate, half), tables.fft.input, 32767, nullptr,
            with_room(chirps_[half], period));
  }
  const int shift = std::countr_zero(static_cast<unsigned>(kPowerUnit / tables.unit));
  for (int t = 0; t < plan.spectra; ++t) {
    control.pass();
    // A row is written from a whole strip on, so it starts a little early.
    const auto moved = static_cast<int>((origin + std::int64_t{4} * rate * t) & (period - 1));
    const int early = moved % kStripLanes;
    PowerRow row{powers + t * stride - early, moved - early, needed + early, shift, true};
    for (int spectrum = t; spectrum < plan.shape(); spectrum += plan.spectra) {
      if (!add_in_16_bits(tables, spectrum, row)) add_in_floats(tables, spectrum, rate, row);
      row.is_first = false;
    }
    for (int done = period; done < row.needed; done += period) {
      std::copy_n(row.values, std::min(period, row.needed - done), row.values + done);
    }
  }
  return {powers + offset, static_cast<std::ptrdiff_t>(stride), plan.spectra, plan.tree_rows};
}

}  // namespace starsieve::cpu
