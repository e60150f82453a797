// The two linear autocorrelations that make up each term of a spectrum's cosine transform.
//
// For one parity of m = 2q + parity, the ripple's transform Z holds the whole bins' sum E and the
// half bins' sum O as Z[m] = E + iO. Then near = E + O·exp(iπm/2N) is the autocorrelation at lag
// m/2, and far = E - O·exp(iπm/2N) that at N - m/2. A plane of lags covers the first quarter of Z's
// rows, and has two blocks, near and far, for each block of those.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/cpu/kernels/layout.h"
#include "engine/plan/shortcuts/rate_taps.h"

namespace starsieve::cpu {

constexpr Columns lag_layout(Columns transformed) {
  return {transformed.rows / 4, transformed.width};
}

// exp(iπm/2N) / 2, laid out as lag_layout.
Buffer<std::int16_t> lag_twiddles(Columns transformed, int parity);

struct LagSummary {
  double energy = 0;  // the sum of (|near|² + |far|²) / 32768, with no term above `most`
  int peak = 0;       // of |near| + |far|, or up to 8 % more
};

LagSummary separate_lags(const std::int16_t* z, Columns transformed, int parity,
                         const std::int16_t* twiddles, std::uint16_t most, std::int16_t* plane);

// Looking at this many gaps between rungs at once, each plane is read twice, and not eight times.
inline constexpr int kMostGaps = 8;

struct LagGate {
  int bar = 0;
  std::vector<int> offsets;  // in the planes, of the lags that pass
};

// Gate g is for the gap between the middle two of the kRateTaps planes from g on. A lag passes if
// |near| + |far| may reach the bar at either of those rates or, except in the first `slow_rows`,
// halfway between them. `midway` is the first half of the taps for that, in 16 bits.
void find_strong_lags(const std::int16_t* const* planes, std::size_t size, int rows, int slow_rows,
                      const std::array<std::int16_t, kRateTaps / 2>& midway,
                      std::span<LagGate> gates);

}  // namespace starsieve::cpu
