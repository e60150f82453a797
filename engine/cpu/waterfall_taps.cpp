#include "engine/cpu/waterfall_taps.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "engine/plan/shortcuts/inverse.h"

namespace starsieve::cpu {
namespace {

constexpr double kQuarterTurn = std::numbers::pi / 2;
constexpr int kBendsASide =
    static_cast<int>(WaterfallTaps::kMostBend * kFractionTaps.bends_a_radian);

// A bend is even, so it is fitted at x = 0 … 1.
class BendFitter {
 public:
  BendFitter() {
    std::vector<double> gram(kCount * kCount);
    for (int i = 0; i < kPoints; ++i) {
      for (int j = 0; j < kCount; ++j)
        waves_[i][j] = j == 0 ? 1 : 2 * std::cos(kQuarterTurn * j * x(i));
      for (int j = 0; j < kCount * kCount; ++j)
        gram[j] += waves_[i][j / kCount] * waves_[i][j % kCount];
    }
    inverse_ = inverse_of(gram, kCount);
  }

  WaterfallTaps::Bend fit(double radians) const {
    std::array<std::complex<double>, kPoints> wanted;
    Taps products{};
    for (int i = 0; i < kPoints; ++i) {
      wanted[i] = std::polar(1.0, radians * x(i) * x(i));
      for (int j = 0; j < kCount; ++j) products[j] += waves_[i][j] * wanted[i];
    }
    Taps taps{};
    for (int j = 0; j < kCount * kCount; ++j)
      taps[j / kCount] += inverse_[j] * products[j % kCount];

    // A power does not depend on the taps' phase, so the middle one is made real.
    const double middle = std::abs(taps[0]);
    const auto factor = [](double part) {
      return static_cast<std::int16_t>(std::lround(32768 * part));
    };
    const double to_byte =
        middle * WaterfallTaps::kByteUnit * std::sqrt(CentredRows::kPowerOfOne / kPowerUnit);
    WaterfallTaps::Bend bend{radians, {}, {.to_byte = factor(to_byte)}, 0};
    for (int j = 0; j < kCount; ++j) bend.exact[j] = taps[j] / taps[0] * middle;
    for (int j = 1; j < kCount; ++j) {
      bend.factors.re[j - 1] = factor((taps[j] / taps[0]).real());
      bend.factors.im[j - 1] = factor((taps[j] / taps[0]).imag());
    }
    double squares = 0;
    for (int i = 0; i < kPoints; ++i) {
      for (int j = 0; j < kCount; ++j) wanted[i] -= waves_[i][j] * taps[j];
      squares += std::norm(wanted[i]);
    }
    // The points leave out the very end, where the fit is worst. The last term is the factors'
    // rounding.
    const double gain_error = bend.factors.to_byte / (32768 * to_byte) - 1;
    bend.misfit =
        static_cast<float>(std::hypot(1.02 * std::sqrt(squares / kPoints), gain_error) + 1e-4);
    return bend;
  }

 private:
  static constexpr int kCount = 3;
  static constexpr int kPoints = 64;
  using Taps = std::array<std::complex<double>, kCount>;

  static double x(int point) { return (point + 0.5) / kPoints; }

  std::array<std::array<double, kCount>, kPoints> waves_{};
  std::vector<double> inverse_;
};

// By their distance: the mean product of two centred half bins of tapered noise.
RealTaps likeness_of_half_bins() {
  constexpr int kPoints = 4096;
  const std::vector<float> taper = taper_of(kFractionTaps, kPoints);
  RealTaps likeness{};
  for (int distance = 0; distance < kFractionTaps.count; ++distance) {
    double sum = 0;
    for (int n = 0; n < kPoints; ++n) {
      sum += taper[n] * taper[n] * std::cos(kQuarterTurn * distance * (2.0 * n / kPoints - 1));
    }
    likeness[distance] = static_cast<float>(sum / kPoints);
  }
  return likeness;
}

double mean_square_of_window(const RealTaps& taps, const RealTaps& likeness) {
  double sum = 0;
  for (int j = 0; j < kFractionTaps.count; ++j) {
    for (int k = 0; k < kFractionTaps.count; ++k)
      sum += likeness[std::abs(j - k)] * taps[j] * taps[k];
  }
  return sum;
}

// An error in the gain would be the same in many spectra. So each tap may also go up or down by 2,
// and the closest window is taken among those that keep the gain.
TapBytes round_taps(const RealTaps& exact, const RealTaps& likeness) {
  constexpr double kMostGainError = 1e-3;  // in power
  const float unit = std::sqrt(32768.F * kPowerUnit) / WaterfallTaps::kByteUnit;
  std::array<int, kFractionTaps.count> nearest{};
  std::ranges::transform(exact, nearest.begin(),
                         [&](float tap) { return static_cast<int>(std::lround(unit * tap)); });
  TapBytes best{};
  double least_misfit = std::numeric_limits<double>::infinity();
  for (int choice = 0; choice < 5 * 5 * 5 * 5; ++choice) {
    std::array<int, kFractionTaps.count> whole{};
    RealTaps rounded{};
    RealTaps error{};
    for (int j = 0, digits = choice; j < kFractionTaps.count; ++j, digits /= 5) {
      whole[j] = std::max(nearest[j] + digits % 5 - 2, 0);
      rounded[j] = static_cast<float>(whole[j]) / unit;
      error[j] = rounded[j] - exact[j];
    }
    const double misfit = mean_square_of_window(error, likeness);
    if (misfit >= least_misfit ||
        std::abs(mean_square_of_window(rounded, likeness) - 1) > kMostGainError) {
      continue;
    }
    least_misfit = misfit;
    const auto early = static_cast<std::int16_t>(whole[0] + 256 * whole[1]);
    const auto late = static_cast<std::int16_t>(whole[2] + 256 * whole[3]);
    best = {early, early, late, late};
  }
  return best;
}

}  // namespace

WaterfallTaps::WaterfallTaps() {
  const BendFitter fitter;
  for (int i = -kBendsASide; i <= kBendsASide; ++i) {
    bends_.push_back(fitter.fit(1.0 * i / kFractionTaps.bends_a_radian));
  }
  const ShiftTaps uncentred(kFractionTaps);
  const RealTaps likeness = likeness_of_half_bins();
  for (int fraction = 0; fraction < kFractionTaps.fractions(); ++fraction) {
    // Centred, they are all real and positive.
    RealTaps& exact = exact_.emplace_back();
    std::ranges::transform(uncentred.at(uncentred.first_entry(0) + fraction), exact.begin(),
                           [](std::complex<float> tap) { return std::abs(tap); });
    bytes_.push_back(round_taps(exact, likeness));
  }
}

const WaterfallTaps::Bend& WaterfallTaps::nearest(double bend) const {
  const auto index = static_cast<int>(std::lround(bend * kFractionTaps.bends_a_radian));
  return bends_[std::clamp(index, -kBendsASide, kBendsASide) + kBendsASide];
}

}  // namespace starsieve::cpu
