#include "sources/survey/baseband.h"

#include <algorithm>
#include <bit>
#include <numbers>

#include "engine/base/median.h"
#include "engine/base/phasor.h"

namespace starsieve::survey {
namespace {

constexpr double kTaperedShare = 0.1;  // of a cut, at each end; a sharp edge would ring

// Transforms them, and puts the bins in order. One at a time, each would miss the cache; so those
// that differ only in their highest and lowest bits, which fill whole lines, change places
// together.
void transform_in_order(SplitComplex& values, const Fft& fft) {
  const int length = static_cast<int>(values.size());
  fft.transform(values.re.data(), values.im.data(), length);
  const int line = length >= 64 ? 8 : 1;
  const int step = length / line;
  for (std::vector<double>* part : {&values.re, &values.im}) {
    for (int middle = 0; middle < step; middle += line) {
      const int mirrored = fft.place(middle, length);
      if (mirrored < middle) continue;
      for (int high = 0; high < line; ++high) {
        for (int low = 0; low < line; ++low) {
          const int bin = high * step + middle + low;
          const int place = fft.place(low, line) * step + mirrored + fft.place(high, line);
          if (middle < mirrored || bin < place) std::swap((*part)[bin], (*part)[place]);
        }
      }
    }
  }
}

}  // namespace

int Baseband::length_near(double seconds) const {
  const double wanted = std::min<double>(seconds * rate * std::numbers::sqrt2, count());
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(wanted, 1.0))));
}

void Baseband::follow(const Line& line) {
  const double offset = line.freq_at(start) - centre;
  const int end = count();
  for (int n = 0; n < end; ++n) {
    const double t = n / rate;
    const Phasor turn = phasor((offset + line.drift * t / 2) * t);
    const double re = samples.re[n] * turn.re - samples.im[n] * turn.im;
    samples.im[n] = samples.re[n] * turn.im + samples.im[n] * turn.re;
    samples.re[n] = re;
  }
  centre = 0;
}

BandCutter::BandCutter(Baseband whole, const Fft& fft) : spectrum_(std::move(whole)), fft_(fft) {
  transform_in_order(spectrum_.samples, fft_);
}

int BandCutter::samples_for(double width) const {
  const double all = spectrum_.samples.size();
  const double bins = all * width / spectrum_.rate / (1 - 2 * kTaperedShare);
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::min(std::max(bins, 4.0), all))));
}

Baseband BandCutter::cut(double centre, double width) const {
  const int all = static_cast<int>(spectrum_.samples.size());
  const int length = samples_for(width);
  const double bin = spectrum_.rate / all;
  const std::int64_t middle = std::llround((centre - spectrum_.centre) / bin);

  // The inverse transform is the conjugate of the transform of the conjugate.
  SplitComplex bins(length);
  for (int k = -length / 2; k < length / 2; ++k) {
    const double from_edge = (0.5 - std::abs(k) / static_cast<double>(length)) / kTaperedShare;
    const double taper = from_edge < 1 ? (1 - phasor(from_edge / 2).re) / 2 : 1;
    const std::int64_t from = (middle + k) & (all - 1);
    bins.re[k & (length - 1)] = spectrum_.samples.re[from] * taper / all;
    bins.im[k & (length - 1)] = -spectrum_.samples.im[from] * taper / all;
  }
  transform_in_order(bins, fft_);
  for (double& im : bins.im) im = -im;
  return {spectrum_.start, spectrum_.duration, bin * length, spectrum_.centre + middle * bin,
          std::move(bins)};
}

std::vector<double> spectrum_of(const Baseband& band, int first, int length, int bins,
                                Window window, const Fft& fft) {
  const bool hann = window == Window::hann;
  const int padded = hann ? length : 2 * length;
  SplitComplex values(padded);
  std::copy_n(band.samples.re.begin() + first, length, values.re.begin());
  std::copy_n(band.samples.im.begin() + first, length, values.im.begin());
  fft.transform(values.re.data(), values.im.data(), padded);

  // Hann's window is three taps in frequency, which spares the samples a pass.
  const double side = hann ? -0.5 : 0;
  const double scale = 1 / (length * band.rate * (1 + 2 * side * side));
  const auto place = [&](int k) { return fft.place(k & (padded - 1), padded); };
  std::vector<double> powers(bins);
  for (int i = 0; i < bins; ++i) {
    const int k = i - bins / 2;
    const auto tapped = [&](const std::vector<double>& part) {
      return part[place(k)] + side * (part[place(k - 1)] + part[place(k + 1)]);
    };
    const double re = tapped(values.re);
    const double im = tapped(values.im);
    powers[i] = (re * re + im * im) * scale;
  }
  return powers;
}

double noise_density(const Baseband& band, const Fft& fft) {
  constexpr double kSpectrumSeconds = 1.7;
  constexpr int kMostBins = 128;
  const int length = band.length_near(kSpectrumSeconds);
  const int bins = std::clamp(3 * length / 4, 1, kMostBins);
  std::vector<double> powers;
  for (int first = 0; first + length <= band.count(); first += length) {
    std::ranges::copy(spectrum_of(band, first, length, bins, Window::hann, fft),
                      std::back_inserter(powers));
  }
  const double median = median_of(powers);
  return median > 0 ? median / std::numbers::ln2 : 1;
}

}  // namespace starsieve::survey
