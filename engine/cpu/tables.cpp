#include "engine/cpu/tables.h"

#include <algorithm>

#include "engine/base/phasor.h"
#include "engine/cpu/kernels/lags.h"
#include "engine/plan/shortcuts/loudness.h"

namespace starsieve::cpu {
namespace {

RowPowers row_powers(const std::vector<double>& energies, const LengthPlan& shape, double usual) {
  RowPowers rows;
  rows.mean.assign(energies.begin(), energies.end());
  rows.loudest = *std::max_element(rows.mean.begin(), rows.mean.end());
  rows.usual = static_cast<float>(usual);
  for (int index = 0; index < shape.segments.count; ++index) {
    const auto first = energies.begin() + shape.segments.start(index);
    rows.silent.push_back(
        std::all_of(first, first + shape.segments.length, [](double e) { return e == 0; }));
  }
  return rows;
}

}  // namespace

CosineTables::CosineTables(int length) : fft(square_layout(length / 2)) {
  for (int m = 0; m < length / 2; ++m) {
    const Phasor even = phasor(0.25 * m / length);
    const Phasor odd = phasor(1.25 * m / length);
    const std::array parts = {even.re, even.im, odd.re, odd.im};
    for (std::size_t i = 0; i < parts.size(); ++i)
      twiddles[i].push_back(static_cast<float>(parts[i] / 2));
  }
}

// The ripple comes laid out as the first transform's output.
LagTables::LagTables(int length)
    : transform({square_layout(length).width, square_layout(length).rows}),
      twiddles{lag_twiddles(transform.fft.output, 0), lag_twiddles(transform.fft.output, 1)} {}

Tables::Tables(const SearchInput& input) : plan(input.plan) {
  const Loudness loudness(input);
  const SplitComplex& flat = input.flat;
  // Short spectra are taken kBlock at a time, whether or not that many are left.
  const std::size_t padded = flat.size() + kBlock * kShortestFourStep;
  re_.resize(padded);
  im_.resize(padded);
  std::vector<double> energies(flat.size());
  for (std::size_t n = 0; n < flat.size(); ++n) {
    re_[n] = static_cast<float>(flat.re[n]);
    im_[n] = static_cast<float>(flat.im[n]);
    energies[n] = flat.re[n] * flat.re[n] + flat.im[n] * flat.im[n];
  }
  for (int length = 1; !energies.empty(); length *= 2) {
    const LengthPlan& shape = plan.of_length(length);
    if (shape.length != 0) rows_[length] = row_powers(energies, shape, input.mean_power * length);
    if (shape.length >= Loudness::kShortest) {
      rows_[length].loudest_part = loudness.loudest_part(length);
      for (int t = 0; t < shape.spectra; ++t) {
        rows_[length].unevenness.push_back(loudness.unevenness(length, t));
      }
    }
    for (std::size_t t = 0; t < energies.size() / 2; ++t) {
      energies[t] = energies[2 * t] + energies[2 * t + 1];
    }
    energies.resize(energies.size() / 2);
  }
}

}  // namespace starsieve::cpu
