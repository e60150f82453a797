#include "engine/base/fft.h"

#include <gtest/gtest.h>

#include <complex>
#include <numbers>

#include "engine/synth/noise.h"

namespace starsieve {
namespace {

SplitComplex split_noise(int count) {
  SplitComplex values;
  for (const Sample sample : synth::make_noise(count, count)) {
    values.re.push_back(sample.real());
    values.im.push_back(sample.imag());
  }
  return values;
}

// Checks some 30 bins, spread over the spectrum, against the definition.
template <typename Place>
void expect_transform_of(const SplitComplex& values, const SplitComplex& spectrum, Place place) {
  const auto length = static_cast<std::int64_t>(values.size());
  ASSERT_EQ(spectrum.size(), values.size());
  for (std::int64_t k = length - 1; k >= 0; k -= length / 30 | 1) {
    std::complex<double> sum = 0;
    for (std::int64_t n = 0; n < length; ++n) {
      const double angle = 2 * std::numbers::pi * static_cast<double>(k * n % length) / length;
      sum += std::complex(values.re[n], values.im[n]) * std::polar(1.0, angle);
    }
    const std::complex found(spectrum.re[place(k)], spectrum.im[place(k)]);
    ASSERT_LT(std::abs(found - sum), 1e-13 * std::sqrt(length)) << k << " of " << length;
  }
}

TEST(Fft, IsTheSumWithAPlusSign) {
  const Fft fft(4096);
  for (int length = 1; length <= 4096; length *= 2) {
    SplitComplex spectrum = split_noise(length);
    fft.transform(spectrum.re.data(), spectrum.im.data(), length);
    expect_transform_of(split_noise(length), spectrum, [&](int k) { return fft.place(k, length); });
  }
}

TEST(Fft, GivesOneBinWithTheBitsOfTheWholeTransform) {
  const Fft fft(1024);
  SplitComplex scratch(512);
  for (int length = 1; length <= 1024; length *= 2) {
    const SplitComplex values = split_noise(length);
    SplitComplex whole = values;
    fft.transform(whole.re.data(), whole.im.data(), length);
    for (int bin = 0; bin < length; ++bin) {
      const int at = fft.place(bin, length);
      ASSERT_EQ(fft.power_of_bin(values.re.data(), values.im.data(), length, bin, scratch.re.data(),
                                 scratch.im.data()),
                whole.re[at] * whole.re[at] + whole.im[at] * whole.im[at]);
    }
  }
}

TEST(Fft, TakesAnyLength) {
  for (const int length : {1, 2, 3, 7, 12, 32, 64, 65, 127, 1000, 4099}) {
    const SplitComplex values = split_noise(length);
    expect_transform_of(values, AnyLengthFft(length).transform(values), [](int k) { return k; });
  }
}

}  // namespace
}  // namespace starsieve
