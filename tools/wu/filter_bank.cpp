#include "tools/wu/filter_bank.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace starsieve::wu {
namespace {

// With this many, the filter goes from flat to -80 dB within 8 % of a channel.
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
// dip at the edges would flood it with spikes and autocorrelations.
std::vector<float> design_taps(const Channels& channels) {
  constexpr double kKaiserBeta = 8;
  constexpr double kWidening = 0.497;  // in units of 1 / length
  std::vector<float> taps(kTapsPerChannel * channels.count);
  const auto length = static_cast<double>(taps.size());
  const double cutoff = channels.count == 1 ? 0.5 : 0.5 / channels.decimation + kWidening / length;
  const double scale = 1 / (std::numbers::pi * bessel_i0(kKaiserBeta));
  const std::size_t middle = taps.size() / 2;
  taps[middle] = 2 * cutoff;
  for (std::size_t n = 1; n < middle; ++n) {
    const double window = bessel_i0(kKaiserBeta * std::sqrt(1 - std::pow(2 * n / length, 2)));
    taps[middle - n] = taps[middle + n] =
        scale * window * std::sin(2 * std::numbers::pi * cutoff * n) / n;
  }
  return taps;
}

// Several rows at a time, so that the sums are loaded and stored less often than the taps.
constexpr std::size_t kRowsAtOnce = 4;

void add_rows(std::size_t count, const float* __restrict taps, const float* __restrict re,
              const float* __restrict im, float* __restrict sum_re, float* __restrict sum_im) {
  for (std::size_t m = 0; m < count; ++m) {
    float next_re = sum_re[m];
    float next_im = sum_im[m];
    for (std::size_t row = 0; row < kRowsAtOnce; ++row) {
      next_re += taps[row * count + m] * re[row * count + m];
      next_im += taps[row * count + m] * im[row * count + m];
    }
    sum_re[m] = next_re;
    sum_im[m] = next_im;
  }
}

}  // namespace

FilterBank::FilterBank(const Channels& channels)
    : count_(channels.count),
      decimation_(channels.decimation),
      taps_(design_taps(channels)),
      shift_(2 * count_),
      re_(taps_.size() / 2),
      im_(taps_.size() / 2),
      sum_re_(count_),
      sum_im_(count_),
      folded_(count_),
      frame_(count_),
      transform_(count_, /*inverse=*/true) {
  for (std::size_t n = 0; n < shift_.size(); ++n) {
    shift_[n] = std::polar(1.0, std::numbers::pi * (n * (count_ - 1) % shift_.size()) / count_);
  }
}

void FilterBank::push(std::span<const Sample> input) {
  if (window_ > taps_.size() / 4) {
    re_.erase(re_.begin(), re_.begin() + window_);
    im_.erase(im_.begin(), im_.begin() + window_);
    window_ = 0;
  }
  const std::size_t start = re_.size();
  re_.resize(start + input.size());
  im_.resize(start + input.size());
  for (std::size_t i = 0; i < input.size(); ++i) {
    const Sample turn = shift_[shift_phase_];
    if (++shift_phase_ == shift_.size()) shift_phase_ = 0;
    re_[start + i] = input[i].real() * turn.real() - input[i].imag() * turn.imag();
    im_[start + i] = input[i].real() * turn.imag() + input[i].imag() * turn.real();
  }
}

void FilterBank::finish() { push(std::vector<Sample>(taps_.size() / 2 - 1)); }

void FilterBank::weigh_and_fold() {
  std::fill(sum_re_.begin(), sum_re_.end(), 0);
  std::fill(sum_im_.begin(), sum_im_.end(), 0);
  for (std::size_t tap = 0; tap < taps_.size(); tap += kRowsAtOnce * count_) {
    add_rows(count_, &taps_[tap], &re_[window_ + tap], &im_[window_ + tap], sum_re_.data(),
             sum_im_.data());
  }
  // The rotation keeps each channel's phase continuous although the window moves by less than
  // count_. Workunits hold the conjugate of I/Q, which is the inverse transform of the conjugate.
  for (std::size_t m = 0; m < count_; ++m) {
    const std::size_t to = m + rotation_;
    folded_[to < count_ ? to : to - count_] = {sum_re_[m], -sum_im_[m]};
  }
}

std::span<const Sample> FilterBank::next_frame() {
  if (window_ + taps_.size() > re_.size()) return {};
  weigh_and_fold();
  window_ += decimation_;
  rotation_ = (rotation_ + decimation_) % count_;
  if (count_ == 1) return folded_;
  transform_.transform(folded_.data(), frame_.data());
  return frame_;
}

}  // namespace starsieve::wu
