#include "engine/plan/tone_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "engine/base/gamma.h"

namespace starsieve {
namespace {

double spacing_of_rates(double spectrum_seconds) {
  return 2 / (spectrum_seconds * spectrum_seconds);
}

// Each rate covers half a spacing to either side.
double highest_rate_for(const WorkunitHeader& header) {
  const double seconds = static_cast<double>(header.analysis.tone_fft_len) / header.sample_rate;
  return std::max(std::ceil(header.analysis.tone_max_drift / spacing_of_rates(seconds) - 0.5), 0.0);
}

// The last is filled up with zeros, if at least a quarter of it is there.
std::int64_t spectra_in(std::int64_t samples, std::int64_t length) {
  return samples < length ? 0 : (samples + length * 3 / 4) / length;
}

// Half way, a track can be T half bins from its start. Two more are for a tone between half bins.
int reach_of_tracks(int spectra) { return spectra + 2; }

}  // namespace

double tone_spectrum_seconds(Depth depth) { return depth == Depth::quick ? 1.7 : 13.4; }

void ask_for_tones(WorkunitHeader& header, Depth depth, double max_drift, double false_alarms) {
  const double wanted = tone_spectrum_seconds(depth) * header.sample_rate;
  std::int64_t length = kShortestToneFft;
  const auto is_too_short = [&] {
    return static_cast<double>(length) * std::numbers::sqrt2 < wanted ||
           spectra_in(header.nsamples, length) > kMostToneSpectra;
  };
  while (is_too_short() && 2 * length <= std::min<std::int64_t>(header.nsamples, kLongestToneFft)) {
    length *= 2;
  }
  header.analysis.tone_fft_len = length;
  header.analysis.tone_max_drift = max_drift;
  header.analysis.tone_false_alarms = false_alarms;
  header.analysis.tones_only = 1;
}

void check_tone_settings(const WorkunitHeader& header) {
  const std::int64_t length = header.analysis.tone_fft_len;
  if (length == 0) {
    if (header.analysis.tones_only == 0) return;
    throw InputError("tones_only is 1 but tone_fft_len is 0, which leaves nothing to search for");
  }
  if (length < kShortestToneFft || length > kLongestToneFft ||
      !std::has_single_bit(static_cast<std::uint64_t>(length))) {
    throw InputError(fmt::format("tone_fft_len is {}, not a power of two from {} to {}", length,
                                 kShortestToneFft, kLongestToneFft));
  }
  if (const std::int64_t spectra = spectra_in(header.nsamples, length);
      spectra < 1 || spectra > kMostToneSpectra) {
    throw InputError(fmt::format(
        "tone_fft_len is {}, which cuts nsamples into {} spectra, outside the limits of 1 to {}",
        length, spectra, kMostToneSpectra));
  }
  if (const double rates = 2 * highest_rate_for(header) + 1; rates > kMostToneRates) {
    throw InputError(
        fmt::format("tone_max_drift and tone_fft_len ask for {:.0f} rates, and the limit is {}",
                    rates, kMostToneRates));
  }
}

double lowest_frequency(const WorkunitHeader& header) {
  return header.base - header.sample_rate / (2 * static_cast<double>(header.ifft_len));
}

TonePlan::TonePlan(const WorkunitHeader& header) {
  check_tone_settings(header);
  const AnalysisSettings& settings = header.analysis;
  length = static_cast<int>(settings.tone_fft_len);
  spectra = static_cast<int>(spectra_in(header.nsamples, length));
  tree_rows = static_cast<int>(std::bit_ceil(static_cast<unsigned>(spectra)));
  polarisations = static_cast<int>(header.polarisations);
  sample_rate = header.sample_rate;
  seconds = length / sample_rate;
  rate_spacing = spacing_of_rates(seconds);
  highest_rate = static_cast<int>(highest_rate_for(header));

  const double low = lowest_frequency(header) - header.base;
  const auto within_band = [&](double sky) {
    return std::clamp(sky - header.base, low, low + sample_rate);
  };
  own_low = header.has_own_band() ? within_band(header.own_low) : low;
  own_high = header.has_own_band() ? within_band(header.own_high) : low + sample_rate;
  const double starts = 2 * seconds * (own_high - own_low) + 2 * reach_of_tracks(spectra);
  cells = std::min(static_cast<int>(starts / kCellWidth) + 2, half_bins() / kCellWidth);

  threshold = threshold_for(settings.tone_false_alarms == 0 ? 1 : settings.tone_false_alarms);
  most_tones = settings.max_tones == 0 ? kDefaultMostTones : static_cast<int>(settings.max_tones);
}

int TonePlan::rate_at(std::size_t place) {
  const auto size = static_cast<int>((place + 1) / 2);
  return place % 2 == 1 ? size : -size;
}

std::uint64_t TonePlan::quadratic(int rate) const {
  const int bits = 2 * std::countr_zero(static_cast<unsigned>(length));
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(rate)) << (64 - bits);
}

int TonePlan::first_start(int rate) const {
  // A rate moves a tone by four half bins a spectrum.
  const std::int64_t lowest = static_cast<std::int64_t>(std::floor(2 * seconds * own_low)) -
                              std::int64_t{2} * rate * spectra - reach_of_tracks(spectra);
  return static_cast<int>(lowest & (half_bins() - kCellWidth));
}

int TonePlan::column(int slope, int t) const {
  const int shift = slope & (tree_rows - 1);
  return (slope - shift) / tree_rows * t + tree_path(tree_rows, shift, t);
}

double TonePlan::sums() const {
  return static_cast<double>(rate_count()) * cells * kCellWidth * slopes();
}

double TonePlan::threshold_for(double false_alarms) const {
  constexpr double kStep = 1.0 / 64;
  const double log_chance = std::log(false_alarms / sums());
  // Bisection on whole steps, so that another libm's last bits do not show.
  std::int64_t passed = 0;
  std::int64_t held = std::int64_t{1} << 20;
  while (held - passed > 1) {
    const std::int64_t middle = (passed + held) / 2;
    const bool holds = log_gamma_q(shape(), kStep * static_cast<double>(middle)) <= log_chance;
    (holds ? held : passed) = middle;
  }
  return kStep * static_cast<double>(held);
}

}  // namespace starsieve
