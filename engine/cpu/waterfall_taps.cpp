#include "engine/cpu/waterfall_taps.h"

#include <algorithm>
#include <numbers>

namespace starsieve::cpu {
namespace {

constexpr int kTapCount = kWaterfallTaps.count;

// A power does not depend on the phase of the taps. So each set is rounded at this many phases, and
// the best is kept.
constexpr int kTrialPhases = 16;
using ByPhase = std::array<float, kTrialPhases>;

struct TrialTaps {
  std::array<ByPhase, kTapCount> re;
  std::array<ByPhase, kTapCount> im;
};

// By their distance: the mean product of two half bins of tapered noise. It is given without the
// quarter turn from one half bin to the next.
using Likeness = std::array<float, kTapCount>;

Likeness likeness_of_half_bins() {
  constexpr int kPoints = 256;
  const std::vector<float> taper = taper_of(kWaterfallTaps, kPoints);
  Likeness likeness{};
  for (int distance = 0; distance < kTapCount; ++distance) {
    for (int n = 0; n < kPoints; ++n) {
      const float angle = std::numbers::pi_v<float> * distance * (1.F * n / kPoints - 0.5F);
      likeness[distance] += taper[n] * taper[n] * std::cos(angle) / kPoints;
    }
  }
  return likeness;
}

// The real part of the mean product of the two windows.
ByPhase window_product(const TrialTaps& a, const TrialTaps& b, const Likeness& likeness) {
  ByPhase sum{};
  for (int j = 0; j < kTapCount; ++j) {
    for (int k = 0; k < kTapCount; ++k) {
      for (int i = 0; i < kTrialPhases; ++i) {
        sum[i] += likeness[std::abs(j - k)] * (a.re[j][i] * b.re[k][i] + a.im[j][i] * b.im[k][i]);
      }
    }
  }
  return sum;
}

void set_factors(PartTaps& part, int tap, int of_re, int of_im) {
  part.factors[tap].fill(static_cast<std::int16_t>(256 * of_im + (of_re & 255)));
  part.start.fill(static_cast<std::int16_t>(part.start[0] - kByteZero * (of_re + of_im)));
}

WaterfallTaps::Entry round_taps(std::span<const std::complex<float>> taps,
                                const std::array<ByPhase, 2>& phases, const Likeness& likeness) {
  const std::complex<float> quarter_turns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  // Adding 1.5 · 2^23 rounds, and unlike a call it vectorises.
  const auto nearest = [](float x) { return x + 0x1.8p23F - 0x1.8p23F; };
  TrialTaps exact;
  TrialTaps error;
  for (int j = 0; j < kTapCount; ++j) {
    const std::complex<float> tap = taps[j] * quarter_turns[j % 4];
    for (int i = 0; i < kTrialPhases; ++i) {
      exact.re[j][i] = tap.real() * phases[0][i] - tap.imag() * phases[1][i];
      exact.im[j][i] = tap.real() * phases[1][i] + tap.imag() * phases[0][i];
      error.re[j][i] = nearest(exact.re[j][i]) - exact.re[j][i];
      error.im[j][i] = nearest(exact.im[j][i]) - exact.im[j][i];
    }
  }
  const ByPhase misfit = window_product(error, error, likeness);
  const auto best = std::ranges::min_element(misfit) - misfit.begin();

  const float gain =
      WaterfallTaps::kUnit + window_product(error, exact, likeness)[best] / WaterfallTaps::kUnit;
  WaterfallTaps::Entry entry{{}, 1 / (gain * gain)};
  for (int j = 0; j < kTapCount; ++j) {
    const auto tap = std::complex(nearest(exact.re[j][best]), nearest(exact.im[j][best])) *
                     std::conj(quarter_turns[j % 4]);
    const auto re = static_cast<int>(tap.real());
    const auto im = static_cast<int>(tap.imag());
    set_factors(entry.taps.re, j, re, -im);
    set_factors(entry.taps.im, j, im, re);
  }
  return entry;
}

}  // namespace

WaterfallTaps::WaterfallTaps() : exact_(kWaterfallTaps) {
  std::array<ByPhase, 2> phases;
  for (int i = 0; i < kTrialPhases; ++i) {
    const auto phase = std::polar<float>(kUnit, std::numbers::pi_v<float> / 2 * i / kTrialPhases);
    phases[0][i] = phase.real();
    phases[1][i] = phase.imag();
  }
  const Likeness likeness = likeness_of_half_bins();
  entries_.reserve(exact_.entries());
  for (int entry = 0; entry < exact_.entries(); ++entry) {
    entries_.push_back(round_taps(exact_.at(entry), phases, likeness));
  }
}

}  // namespace starsieve::cpu
