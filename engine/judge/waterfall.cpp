#include "engine/judge/waterfall.h"

#include <algorithm>

#include "engine/base/phasor.h"

namespace starsieve {
namespace {

// Past this many series, whole transforms are cheaper than single bins.
constexpr std::size_t kFewSeries = 6;
// Short spectra are dechirped together, to give the loop some length.
constexpr int kDechirpBlock = 1024;

}  // namespace

void Waterfall::start_step(const Step& step, std::span<const int> bins) {
  length_ = step.length;
  spectra_ = input_.plan.of(step).spectra;
  const double turns = input_.plan.chirp_turns(step);
  chirp_turns_ = turns - std::rint(turns);
  bins_.assign(bins.begin(), bins.end());
  held_ = Held::nothing;
  const std::size_t block = std::max(length_, kDechirpBlock);
  if (samples_.size() < block) {
    samples_ = SplitComplex(block);
    scratch_ = SplitComplex(block / 2);
  }
}

void Waterfall::dechirp(int first_sample, int count) {
  const double* __restrict x_re = &input_.flat.re[first_sample];
  const double* __restrict x_im = &input_.flat.im[first_sample];
  double* __restrict y_re = samples_.re.data();
  double* __restrict y_im = samples_.im.data();
  const double turns = chirp_turns_;
  for (int i = 0; i < count; ++i) {
    const double n = first_sample + i;
    const Phasor chirp = phasor(turns * (n * n));
    y_re[i] = x_re[i] * chirp.re - x_im[i] * chirp.im;
    y_im[i] = x_re[i] * chirp.im + x_im[i] * chirp.re;
  }
}

void Waterfall::transform_into(double* power, int offset) {
  double* re = &samples_.re[offset];
  double* im = &samples_.im[offset];
  input_.fft.transform(re, im, length_);
  for (int i = 0; i < length_; ++i) re[i] = re[i] * re[i] + im[i] * im[i];
  for (int k = 0; k < length_; ++k) power[k] = re[input_.fft.place(k, length_)];
}

void Waterfall::compute_whole() {
  // Rows a power of two apart would all fall in one set of the cache when read as a series.
  stride_ = length_ + (length_ >= 64 ? 8 : 0);
  power_.resize(stride_ * spectra_);
  const int together = std::max(kDechirpBlock / length_, 1);
  for (int t = 0; t < spectra_; ++t) {
    if (t % together == 0) dechirp(t * length_, std::min(together, spectra_ - t) * length_);
    transform_into(&power_[t * stride_], t % together * length_);
  }
  held_ = Held::whole;
}

void Waterfall::compute_few_series() {
  power_.resize(std::max(power_.size(), bins_.size() * spectra_));
  const int together = std::max(kDechirpBlock / length_, 1);
  for (int t = 0; t < spectra_; ++t) {
    if (t % together == 0) dechirp(t * length_, std::min(together, spectra_ - t) * length_);
    const int offset = t % together * length_;
    for (std::size_t i = 0; i < bins_.size(); ++i) {
      power_[i * spectra_ + t] =
          input_.fft.power_of_bin(&samples_.re[offset], &samples_.im[offset], length_, bins_[i],
                                  scratch_.re.data(), scratch_.im.data());
    }
  }
  held_ = Held::few_series;
}

std::span<const double> Waterfall::spectrum(int t) {
  if (held_ == Held::nothing && bins_.size() > kFewSeries) compute_whole();
  if (held_ == Held::whole) return {&power_[t * stride_], static_cast<std::size_t>(length_)};
  spectrum_.resize(length_);
  dechirp(t * length_, length_);
  transform_into(spectrum_.data(), 0);
  return spectrum_;
}

std::span<const double> Waterfall::series(int bin) {
  if (held_ == Held::nothing) bins_.size() > kFewSeries ? compute_whole() : compute_few_series();
  if (held_ == Held::few_series) {
    const auto place = std::lower_bound(bins_.begin(), bins_.end(), bin) - bins_.begin();
    return {&power_[place * spectra_], static_cast<std::size_t>(spectra_)};
  }
  series_.resize(spectra_);
  for (int t = 0; t < spectra_; ++t) series_[t] = power_[t * stride_ + bin];
  return series_;
}

}  // namespace starsieve
