#include "validator/threshold.h"

#include <array>
#include <cmath>

namespace starsieve {
namespace {

using Quantity = ThresholdMargin::Quantity;

ThresholdMargin against(Quantity quantity, double value, double threshold) {
  if (!(threshold > 1e-30 && threshold < 1e30 && std::abs(value) < 1e30)) return {};
  return {static_cast<float>(value), static_cast<float>(threshold), quantity};
}

ThresholdMargin gaussian_margin(const Signal& signal, const AnalysisSettings& settings) {
  if (signal.mean_power == 0 || settings.gauss_chi_sq_thresh == 0) return {};
  const double null_thresh = settings.null_chi_sq_threshold();
  ThresholdMargin nearest;
  for (const ThresholdMargin& test :
       {against(Quantity::chisqr, signal.chisqr, settings.gauss_chi_sq_thresh),
        against(Quantity::null_chisqr, signal.null_chisqr, null_thresh),
        against(Quantity::peak_over_mean, signal.peak_power / signal.mean_power,
                settings.gauss_peak_power_thresh)}) {
    if (test.quantity == Quantity::unknown) continue;
    if (nearest.quantity == Quantity::unknown || test.margin() < nearest.margin()) nearest = test;
  }
  return nearest;
}

}  // namespace

std::string_view ThresholdMargin::name() const {
  constexpr std::array<std::string_view, 6> kNames = {
      "", "peak_power", "peak_power/mean_power", "chisqr", "null_chisqr", "snr"};
  return kNames[static_cast<std::size_t>(quantity)];
}

double ThresholdMargin::margin() const {
  const double above = (static_cast<double>(value) - threshold) / threshold;
  return quantity == Quantity::chisqr ? -above : above;
}

ThresholdMargin threshold_margin(const Signal& signal, const AnalysisSettings& settings) {
  switch (signal.kind) {
    case Kind::spike:
      return against(Quantity::peak_power, signal.peak_power, settings.spike_thresh);
    case Kind::autocorr:
      return against(Quantity::peak_power, signal.peak_power, settings.autocorr_thresh);
    case Kind::gaussian:
      return gaussian_margin(signal, settings);
    case Kind::pulse:
      return against(Quantity::snr, signal.snr, signal.thresh);
    case Kind::triplet:
      return against(Quantity::peak_power, signal.peak_power, settings.triplet_thresh);
    case Kind::tone:
      return against(Quantity::peak_power, signal.peak_power, signal.thresh);
    case Kind::blank:
      break;
  }
  return {};
}

}  // namespace starsieve
