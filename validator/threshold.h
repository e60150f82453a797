// How near a signal came to not being reported, which explains most inconclusive pairs.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/base/signal.h"
#include "engine/base/workunit_header.h"

namespace starsieve {

struct ThresholdMargin {
  enum class Quantity : std::uint8_t {
    unknown,
    peak_power,
    peak_over_mean,
    chisqr,
    null_chisqr,
    snr
  };

  float value = 0;
  float threshold = 0;
  Quantity quantity = Quantity::unknown;

  std::string_view name() const;
  // As a share of the threshold; positive on the side that is reported.
  double margin() const;
};

// For a Gaussian, the test that it came nearest to failing. Unknown if the header lacks it.
ThresholdMargin threshold_margin(const Signal& signal, const AnalysisSettings& settings);

}  // namespace starsieve
