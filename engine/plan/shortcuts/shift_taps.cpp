#include "engine/plan/shortcuts/shift_taps.h"

#include <cmath>
#include <numbers>
#include <stdexcept>

#include "engine/plan/shortcuts/inverse.h"

namespace starsieve {
namespace {

constexpr double kQuarterTurn = std::numbers::pi / 2;

double taper_at(const TapSet& set, double x) { return std::exp(set.taper * (x * x - 1.0 / 3)); }

// The places along a spectrum at which the fit is made.
std::vector<double> fitting_points(const TapSet& set) {
  std::vector<double> points(16 + 2 * set.count);
  const auto count = static_cast<double>(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) points[i] = (2.0 * i + 1) / count - 1;
  return points;
}

// [point][tap]: what the wanted function's value at a point adds to each tap.
std::vector<std::complex<double>> projector(const TapSet& set, const std::vector<double>& points) {
  const int count = set.count;
  const double weight = 1 / static_cast<double>(points.size());
  std::vector<double> gram(count * count);
  for (int j = 0; j < count; ++j) {
    gram[j * count + j] = set.ridge;
    for (int k = 0; k < count; ++k) {
      for (const double x : points) {
        gram[j * count + k] +=
            weight * std::pow(taper_at(set, x), 2) * std::cos(kQuarterTurn * (j - k) * x);
      }
    }
  }
  const std::vector<double> inverse = inverse_of(gram, count);
  std::vector<std::complex<double>> shares;
  for (const double x : points) {
    for (int j = 0; j < count; ++j) {
      std::complex<double> share = 0;
      for (int k = 0; k < count; ++k) {
        share += inverse[j * count + k] * std::polar(1.0, -kQuarterTurn * k * x);
      }
      // A transform counts time from its first sample, not its middle: a quarter turn a half bin.
      shares.push_back(share * std::polar(weight * taper_at(set, x), -kQuarterTurn * j));
    }
  }
  return shares;
}

}  // namespace

double bend_of(std::uint64_t quadratic, int length) {
  return kQuarterTurn * 0x1p-64 * static_cast<double>(static_cast<std::int64_t>(quadratic)) *
         length * length;
}

std::vector<float> taper_of(const TapSet& set, int length) {
  std::vector<float> taper(length);
  for (int n = 0; n < length; ++n)
    taper[n] = static_cast<float>(taper_at(set, 2.0 * n / length - 1));
  return taper;
}

ShiftTaps::ShiftTaps(const TapSet& set) : set_(set) {
  const std::vector<double> points = fitting_points(set);
  const std::vector<std::complex<double>> shares = projector(set, points);
  const std::size_t row = static_cast<std::size_t>(set.fractions()) * set.count;
  taps_.resize((2 * set.bends_a_side() + 1) * row);

  std::vector<float> re(row);
  std::vector<float> im(row);
  for (std::size_t point = 0; point < points.size(); ++point) {
    const double x = points[point];
    for (int fraction = 0; fraction < set.fractions(); ++fraction) {
      const std::complex<double> shifted = std::polar(1.0, kQuarterTurn * set.target(fraction) * x);
      for (int j = 0; j < set.count; ++j) {
        const std::complex<double> share = shifted * shares[point * set.count + j];
        re[fraction * set.count + j] = static_cast<float>(share.real());
        im[fraction * set.count + j] = static_cast<float>(share.imag());
      }
    }
    for (int bend = -set.bends_a_side(); bend <= set.bends_a_side(); ++bend) {
      const auto bent = std::polar(1.F, static_cast<float>(x * x * bend / set.bends_a_radian));
      std::complex<float>* taps = &taps_[(bend + set.bends_a_side()) * row];
      for (std::size_t i = 0; i < row; ++i) {
        taps[i] += std::complex(re[i] * bent.real() - im[i] * bent.imag(),
                                re[i] * bent.imag() + im[i] * bent.real());
      }
    }
  }
}

int ShiftTaps::first_entry(double bend) const {
  const double nearest = std::round(bend * set_.bends_a_radian);
  if (!(std::abs(nearest) <= set_.bends_a_side())) throw std::logic_error("a bend beyond the taps");
  return (static_cast<int>(nearest) + set_.bends_a_side()) * set_.fractions();
}

}  // namespace starsieve
