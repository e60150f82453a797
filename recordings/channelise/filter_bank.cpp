#include "recordings/channelise/filter_bank.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>

#include "recordings/channelise/weigh_rows.h"

namespace starsieve {
namespace {

// Channels::kSlopeWidth needs this many.
constexpr std::size_t kTapsPerChannel = 64;

double bessel_i0(double x) {
  double sum = 1;
  double term = 1;
  for (int k = 1; term > 1e-10 * sum; ++k) {
    term *= x * x / (4 * k * k);
    sum += term;
  }
  return sum;
}

// A Kaiser-windowed sinc, widened until half the power passes at the channel's edge. What one slope
// takes from the noise, the alias of the other then puts back, to 0.5 %. The search needs that: a
// dip at the edges would flood it with spikes and autocorrelations. The window is lowered to
// end at 0, which makes what leaks from afar 20 dB weaker.
std::vector<float> design_taps(const Channels& channels) {
  constexpr double kKaiserBeta = 8.3;
  constexpr double kWidening = 0.507;  // in units of 1 / length
  std::vector<float> taps(kTapsPerChannel * channels.count);
  const auto length = static_cast<double>(taps.size());
  const double cutoff = channels.count == 1 ? 0.5 : 0.5 / channels.decimation + kWidening / length;
  const double scale = 1 / (std::numbers::pi * (bessel_i0(kKaiserBeta) - 1));
  const std::size_t middle = taps.size() / 2;
  taps[middle] = 2 * cutoff;
  for (std::size_t n = 1; n < middle; ++n) {
    const double window = bessel_i0(kKaiserBeta * std::sqrt(1 - std::pow(2 * n / length, 2))) - 1;
    taps[middle - n] = taps[middle + n] =
        scale * window * std::sin(2 * std::numbers::pi * cutoff * n) / n;
  }
  return taps;
}

// Four frames together reach over a few more rows than one does.
constexpr std::size_t kRows = kTapsPerChannel + kQuad - 1;

}  // namespace

FilterBank::FilterBank(const Channels& channels)
    : count_(channels.count),
      decimation_(channels.decimation),
      length_(kTapsPerChannel * count_),
      taps_(design_taps(channels)),
      shift_(2 * count_),
      end_(length_ / 2),
      sums_(2 * kQuad * sums_pitch(count_) + kVectorSlack),
      frames_(count_),
      fft_(count_) {
  taps_.resize(kRows * count_ + kVectorSlack);
  taps_.insert(taps_.begin(), (kQuad - 1) * decimation_, 0);
  for (std::size_t n = 0; n < shift_.size(); ++n) {
    shift_[n] = std::polar(1.0, std::numbers::pi * (n * (count_ - 1) % shift_.size()) / count_);
  }
}

// Its phases come round again after 2 · count samples, and it makes kQuad frames at once.
std::int64_t FilterBank::restart_before(const Channels& channels, std::int64_t frame) {
  const auto period = static_cast<std::int64_t>(kQuad) * channels.count;
  const auto reach = static_cast<std::int64_t>(kTapsPerChannel) * channels.count;
  return std::max<std::int64_t>(frame - reach / channels.decimation, 0) / period * period;
}

void FilterBank::push(std::span<const Sample> input) {
  if (window_ > length_) {
    re_.erase(re_.begin(), re_.begin() + window_);
    im_.erase(im_.begin(), im_.begin() + window_);
    end_ -= window_;
    window_ = 0;
  }
  const std::size_t overreach = kQuad * count_ + kVectorSlack;  // read, but weighed with 0
  re_.resize(end_ + input.size() + overreach);
  im_.resize(re_.size());
  while (!input.empty()) {
    const std::size_t run = std::min(input.size(), shift_.size() - shift_phase_);
    const Sample* turns = &shift_[shift_phase_];
    for (std::size_t i = 0; i < run; ++i) {
      re_[end_ + i] = input[i].real() * turns[i].real() - input[i].imag() * turns[i].imag();
      im_[end_ + i] = input[i].real() * turns[i].imag() + input[i].imag() * turns[i].real();
    }
    input = input.subspan(run);
    end_ += run;
    shift_phase_ = (shift_phase_ + run) % shift_.size();
  }
}

void FilterBank::finish() { push(std::vector<Sample>(length_ / 2 - 1)); }

// The input is laid out in rows of count_, weighed with the filter, and each column is summed.
const float* FilterBank::weigh_and_fold() {
  void* start = sums_.data();
  std::size_t room = sums_.size() * sizeof(float);
  auto* sums = static_cast<float*>(std::align(kVectorSlack * sizeof(float), 0, start, room));
  weigh_rows({count_, decimation_, kRows, taps_.data(), &re_[window_], &im_[window_], sums});
  return sums;
}

std::span<const ComplexQuad> FilterBank::next_frames() {
  if (window_ + (kQuad - 1) * decimation_ + length_ > end_) return {};
  const float* sums = weigh_and_fold();
  const std::size_t pitch = sums_pitch(count_);
  // The rotation keeps each channel's phase continuous, although the window does not move by whole
  // rows. Workunits hold the conjugate of I/Q: the transform, with a plus sign, of the conjugate.
  for (std::size_t column = 0; column < count_; ++column) {
    const auto sum = [&](std::size_t i) { return sums[i * pitch + column]; };
    const std::size_t to = column + rotation_;
    frames_[to < count_ ? to : to - count_] = {Quad{sum(0), sum(2), sum(4), sum(6)},
                                               -Quad{sum(1), sum(3), sum(5), sum(7)}};
  }
  window_ += kQuad * decimation_;
  rotation_ = (rotation_ + kQuad * decimation_) % count_;
  fft_.transform(frames_);
  return frames_;
}

}  // namespace starsieve
