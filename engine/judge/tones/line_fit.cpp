#include "engine/judge/tones/line_fit.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numeric>

#include "engine/base/phasor.h"

namespace starsieve::tones {
namespace {

// A line beside the baseband's, in half bins: half way, and how much more at the end.
struct Offset {
  double middle = 0;
  double tilt = 0;
};

Line line_at(const Baseband& baseband, const Spectra& spectra, Offset offset) {
  const double half_time = spectra.count * spectra.seconds / 2;
  const double half_bin = 0.5 / spectra.seconds;
  const double drift = offset.tilt * half_bin / half_time;
  return {baseband.line().start + offset.middle * half_bin - drift * (spectra.begin + half_time),
          baseband.line().drift + drift};
}

double weight_of(const Baseband& baseband, int polarisation, const Spectra& spectra, int index) {
  if (spectra.is_left_out(index)) return 0;
  return baseband.weight(polarisation, spectra.start(index), spectra.start(index + 1)) /
         spectra.length;
}

// [spectrum][half bin], from -reach to reach.
std::vector<double> waterfall_of(const Baseband& baseband, const Spectra& spectra, int reach,
                                 const Fft& fft) {
  const int width = 2 * reach + 1;
  const int padded = 2 * spectra.length;
  std::vector<double> waterfall(static_cast<std::size_t>(spectra.count) * width);
  SplitComplex work(padded);
  for (int polarisation = 0; polarisation < baseband.polarisations(); ++polarisation) {
    for (int index = 0; index < spectra.count; ++index) {
      const Sample* const samples = &baseband.samples(polarisation)[spectra.start(index)];
      for (int n = 0; n < padded; ++n) {
        work.re[n] = n < spectra.length ? samples[n].real() : 0;
        work.im[n] = n < spectra.length ? samples[n].imag() : 0;
      }
      fft.transform(work.re.data(), work.im.data(), padded);
      const double weight = weight_of(baseband, polarisation, spectra, index);
      for (int x = 0; x < width; ++x) {
        const int place = fft.place((x - reach) & (padded - 1), padded);
        waterfall[index * width + x] +=
            weight * (work.re[place] * work.re[place] + work.im[place] * work.im[place]);
      }
    }
  }
  return waterfall;
}

// It adds amplitudes, so that a louder tone that crosses the line does not draw it away.
Offset best_on_grid(const Baseband& baseband, const Spectra& spectra, int reach, const Fft& fft) {
  std::vector<double> waterfall = waterfall_of(baseband, spectra, 2 * reach, fft);
  for (double& value : waterfall) value = std::sqrt(1 + value);
  const int most_tilt = spectra.count > 1 ? reach : 0;
  Offset best;
  double highest = -1;
  std::vector<double> sums(2 * reach + 1);
  for (int tilt = -most_tilt; tilt <= most_tilt; ++tilt) {
    std::ranges::fill(sums, 0);
    for (int index = 0; index < spectra.count; ++index) {
      const double shift = nearest_integer(tilt * ((2 * index + 1.0) / spectra.count - 1));
      const double* const row =
          &waterfall[index * (4 * reach + 1) + reach + static_cast<int>(shift)];
      for (std::size_t x = 0; x < sums.size(); ++x) sums[x] += row[x];
    }
    const auto top = std::ranges::max_element(sums);
    if (*top <= highest) continue;
    highest = *top;
    best = {static_cast<double>(top - sums.begin() - reach), static_cast<double>(tilt)};
  }
  return best;
}

// The sum along any line within a bin or so. So near, a few points do for a spectrum.
class NearbySums {
 public:
  NearbySums(const Baseband& baseband, const Spectra& spectra)
      : spectra_(spectra.count), points_(std::min(spectra.length, kPoints)) {
    const int run = spectra.length / points_;
    for (int polarisation = 0; polarisation < baseband.polarisations(); ++polarisation) {
      const Sample* next = &baseband.samples(polarisation)[spectra.first];
      for (int index = 0; index < spectra.count; ++index) {
        const auto scale =
            static_cast<float>(std::sqrt(weight_of(baseband, polarisation, spectra, index)));
        for (int point = 0; point < points_; ++point, next += run) {
          values_.push_back(std::accumulate(next, next + run, Sample()) * scale);
        }
      }
    }
  }

  double operator()(Offset offset) const {
    // With a spectrum as the unit of time, and each point at the middle of its run.
    const double drift = offset.tilt / spectra_;
    const Line line{(offset.middle - offset.tilt) / 2 + drift / (2 * points_), drift};
    std::vector<Sample> turned = values_;
    const std::size_t each = static_cast<std::size_t>(spectra_) * points_;
    for (std::size_t first = 0; first < turned.size(); first += each) {
      stop_line(std::span(turned).subspan(first, each), line, points_);
    }
    double total = 0;
    for (auto first = turned.begin(); first != turned.end(); first += points_) {
      const auto sum = std::accumulate(first, first + points_, std::complex<double>(),
                                       [](std::complex<double> so_far, Sample next) {
                                         return so_far + std::complex<double>(next);
                                       });
      total += sum.real() * sum.real() + sum.imag() * sum.imag();
    }
    return total;
  }

 private:
  static constexpr int kPoints = 16;

  int spectra_;
  int points_;
  std::vector<Sample> values_;
};

// The two coordinates are independent, so a parabola through each in turn soon reaches the top.
Offset climb(const NearbySums& sum_at) {
  Offset offset;
  for (const double step : {0.5, 0.25, 0.125}) {
    for (const auto coordinate : {&Offset::middle, &Offset::tilt}) {
      const auto sum_beside = [&](double change) {
        Offset moved = offset;
        moved.*coordinate += change;
        return sum_at(moved);
      };
      const double below = sum_beside(-step);
      const double above = sum_beside(step);
      const double bend = 2 * sum_at(offset) - below - above;
      const double steps = bend > 0 ? (above - below) / (2 * bend) : above > below ? 1 : -1;
      offset.*coordinate += step * std::clamp(steps, -2.0, 2.0);
    }
  }
  return offset;
}

}  // namespace

Spectra::Spectra(const Baseband& baseband, Interval during, int spectrum_length)
    : length(spectrum_length),
      count(std::max((baseband.sample_at(during.end) - baseband.sample_at(during.begin)) / length,
                     1)),
      first(std::clamp(baseband.sample_at(during.middle()) - count * length / 2, 0,
                       baseband.size() - count * length)),
      begin(baseband.time_of(first - 0.5)),
      seconds(length / baseband.sample_rate()) {}

void fit_line(Baseband& baseband, const Spectra& spectra, double reach, const Fft& fft) {
  const int half_bins = std::max(static_cast<int>(std::ceil(2 * reach * spectra.seconds)), 2);
  baseband.follow(line_at(baseband, spectra, best_on_grid(baseband, spectra, half_bins, fft)));
  baseband.follow(line_at(baseband, spectra, climb(NearbySums(baseband, spectra))));
}

std::vector<std::vector<double>> powers_on_line(const Baseband& baseband, const Spectra& spectra) {
  std::vector<std::vector<double>> powers(baseband.polarisations());
  for (int polarisation = 0; polarisation < baseband.polarisations(); ++polarisation) {
    for (int index = 0; index < spectra.count; ++index) {
      const Sample* const samples = &baseband.samples(polarisation)[spectra.start(index)];
      powers[polarisation].push_back(
          power_of(std::accumulate(samples, samples + spectra.length, Sample())) *
          weight_of(baseband, polarisation, spectra, index));
    }
  }
  return powers;
}

}  // namespace starsieve::tones
