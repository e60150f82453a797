// A row's cells, each put at its bin modulo the band's width, are the row of a smaller STFT: that
// of the same signal sampled more slowly.
#include "engine/judge/tones/baseband.h"

#include <algorithm>
#include <cmath>

#include "engine/base/phasor.h"

namespace starsieve::tones {
namespace {

Phasor times(Phasor a, Phasor b) { return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }

}  // namespace

void stop_line(std::span<Sample> samples, Line line, double sample_rate) {
  constexpr std::size_t kRun = 256;  // of products, whose rounding builds up
  const double linear = line.start / sample_rate;
  const double quadratic = line.drift / (2 * sample_rate * sample_rate);
  const Phasor bend = phasor(2 * quadratic);
  for (std::size_t first = 0; first < samples.size(); first += kRun) {
    const auto n = static_cast<double>(first);
    Phasor turn = phasor((linear + quadratic * n) * n);
    Phasor step = phasor(linear + quadratic * (2 * n + 1));
    for (Sample& sample : samples.subspan(first, std::min(kRun, samples.size() - first))) {
      const Phasor turned = times({sample.real(), sample.imag()}, turn);
      sample = {static_cast<float>(turned.re), static_cast<float>(turned.im)};
      turn = times(turn, step);
      step = times(step, bend);
    }
  }
}

Baseband::Baseband(const Plane& plane, Line line, Interval during, int bins, double power)
    : bins_(bins),
      first_row_(
          std::clamp(static_cast<int>(during.begin / plane.row_seconds()), 0, plane.rows() - 2)),
      begin_(first_row_ * plane.row_seconds()),
      sample_rate_(bins * plane.bin_hertz()),
      line_(line) {
  const int last_row = std::clamp(static_cast<int>(std::ceil(during.end / plane.row_seconds())),
                                  first_row_ + 1, plane.rows() - 1);
  for (int row = first_row_; row <= last_row; ++row) {
    const double bin = line.at(row * plane.row_seconds()) / plane.bin_hertz();
    lowest_bins_.push_back(static_cast<int>(std::ceil(bin)) - hop());
  }
  const auto rows = static_cast<int>(lowest_bins_.size());
  Stft narrow(plane.fft, bins, rows);
  for (const auto& [stft, floor] : plane.polarisations) {
    std::vector<float>& noise = noise_.emplace_back(rows);
    for (int row = 0; row < rows; ++row) {
      const int lowest = lowest_bins_[row];
      for (int bin = lowest; bin < lowest + bins; ++bin) {
        narrow.at(row, bin) = stft.at(first_row_ + row, bin);
      }
      noise[row] = floor.noise_beside(first_row_ + row, lowest + hop(), power);
    }
    std::vector<Sample>& samples = samples_.emplace_back((rows - 1) * hop());
    narrow.invert(samples);
    stop_line(samples, from_first_sample(line), sample_rate_);
  }
}

void Baseband::follow(Line line) {
  const Line change = from_first_sample({line.start - line_.start, line.drift - line_.drift});
  for (std::vector<Sample>& samples : samples_) stop_line(samples, change, sample_rate_);
  line_ = line;
}

double Baseband::reach() const {
  constexpr int kSlopeBins = 3;  // at either edge, where the window spreads a tone beyond the band
  return sample_rate_ * (hop() - kSlopeBins) / bins_;
}

int Baseband::sample_at(double time) const {
  return static_cast<int>(
      std::clamp(nearest_integer((time - begin_) * sample_rate_), 0.0, 1.0 * size()));
}

double Baseband::weight(int polarisation, int first, int end) const {
  const std::vector<float>& noise = noise_[polarisation];
  const int last_row = std::min((end + hop() / 2) / hop(), static_cast<int>(noise.size()) - 1);
  double total = 0;
  int rows = 0;
  for (int row = std::max(first, 0) / hop(); row <= last_row; ++row) {
    total += noise[row];
    rows += noise[row] > 0;
  }
  return total > 0 ? rows / total : 0;
}

void Baseband::subtract(Plane& plane, int polarisation, std::vector<Sample> part) const {
  stop_line(part, from_first_sample({-line_.start, -line_.drift}), sample_rate_);
  const Stft narrow(plane.fft, bins_, part);
  Stft& stft = plane.polarisations[polarisation].stft;
  for (int row = 0; row < narrow.rows(); ++row) {
    for (int bin = lowest_bins_[row]; bin < lowest_bins_[row] + bins_; ++bin) {
      stft.at(first_row_ + row, bin) -= narrow.at(row, bin);
    }
  }
}

}  // namespace starsieve::tones
