#include "recordings/requantise/long_filter.h"

#include <array>
#include <bit>
#include <numbers>
#include <vector>

namespace starsieve {
namespace {

using Quads = std::vector<ComplexQuad>;

// Four samples, `stride` apart.
ComplexQuad gather(const Sample* first, std::size_t stride) {
  const auto at = [&](std::size_t lane) { return first[lane * stride]; };
  return {Quad{at(0).real(), at(1).real(), at(2).real(), at(3).real()},
          Quad{at(0).imag(), at(1).imag(), at(2).imag(), at(3).imag()}};
}

void scatter(ComplexQuad four, Sample* first, std::size_t stride) {
  for (std::size_t lane = 0; lane < kQuad; ++lane) {
    first[lane * stride] = {four.re[lane], four.im[lane]};
  }
}

ComplexQuad product(ComplexQuad a, ComplexQuad b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

// Eight columns at a time, which is a line of the cache.
void transform_columns(std::span<Sample> samples, std::size_t rows, QuadFft& fft, bool conjugate) {
  const std::size_t columns = samples.size() / rows;
  const float sign = conjugate ? -1 : 1;
  std::array<Quads, 2> halves = {Quads(rows), Quads(rows)};
  for (std::size_t column = 0; column < columns; column += 2 * kQuad) {
    const auto for_each_quad = [&](auto move) {
      for (std::size_t row = 0; row < rows; ++row) {
        move(halves[0][row], &samples[row * columns + column]);
        move(halves[1][row], &samples[row * columns + column + kQuad]);
      }
    };
    for_each_quad([](ComplexQuad& four, const Sample* at) { four = gather(at, 1); });
    for (Quads& half : halves) fft.transform(half);
    for_each_quad([&](ComplexQuad four, Sample* at) { scatter({four.re, sign * four.im}, at, 1); });
  }
}

}  // namespace

// The inverse of a transform is the conjugate of the transform of the conjugate.
void filter_in_bins(std::span<Sample> samples, const BinChanger& change) {
  const std::size_t rows = std::size_t{1} << std::countr_zero(samples.size()) / 2;
  const std::size_t columns = samples.size() / rows;
  const auto turn = [&](std::size_t n) {
    return std::polar(1.0, 2 * std::numbers::pi * n / samples.size());
  };
  Quads lane_turns(columns);
  for (std::size_t n = 0; n < columns; ++n) {
    const std::array<Sample, kQuad> four = {1, Sample(turn(n)), Sample(turn(2 * n)),
                                            Sample(turn(3 * n))};
    lane_turns[n] = gather(four.data(), 1);
  }

  QuadFft down(rows);
  QuadFft across(columns);
  Quads turns(columns);
  Quads values(columns);
  transform_columns(samples, rows, down, false);
  for (std::size_t row = 0; row < rows; row += kQuad) {
    Sample* first = &samples[row * columns];
    const std::complex<double> step = turn(row);
    std::complex<double> row_turn = 1;
    for (std::size_t n = 0; n < columns; ++n, row_turn *= step) {
      const Sample narrow(row_turn);
      turns[n] = product(lane_turns[n], {Quad{} + narrow.real(), Quad{} + narrow.imag()});
      values[n] = product(gather(first + n, columns), turns[n]);
    }
    across.transform(values);
    change(row, rows, values);
    for (ComplexQuad& bins : values) bins.im = -bins.im;
    across.transform(values);
    for (std::size_t n = 0; n < columns; ++n) {
      scatter(product(values[n], turns[n]), first + n, columns);
    }
  }
  transform_columns(samples, rows, down, true);
}

}  // namespace starsieve
