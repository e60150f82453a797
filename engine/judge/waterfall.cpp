#include "engine/judge/waterfall.h"

#include <algorithm>

#include "engine/base/phasor.h"
#include "engine/judge/kernels/rough_series.h"

namespace starsieve {

void plain::dechirp(const ChirpedSamples& samples, int t, SplitComplex& dechirped) {
  const int length = static_cast<int>(dechirped.size());
  const double* __restrict x_re = samples.re + t * length;
  const double* __restrict x_im = samples.im + t * length;
  double* __restrict y_re = dechirped.re.data();
  double* __restrict y_im = dechirped.im.data();
  const double turns = samples.turns;
  for (int i = 0; i < length; ++i) {
    const double n = t * length + i;
    const Phasor chirp = phasor(turns * (n * n));
    y_re[i] = x_re[i] * chirp.re - x_im[i] * chirp.im;
    y_im[i] = x_re[i] * chirp.im + x_im[i] * chirp.re;
  }
}

void plain::power_spectrum(const Fft& fft, SplitComplex& dechirped, double* power) {
  const int length = static_cast<int>(dechirped.size());
  fft.transform(dechirped.re.data(), dechirped.im.data(), length);
  for (int k = 0; k < length; ++k) {
    const int at = fft.place(k, length);
    power[k] = dechirped.re[at] * dechirped.re[at] + dechirped.im[at] * dechirped.im[at];
  }
}

void Waterfall::start_step(const Step& step, std::span<const int> bins, std::size_t spectra_read) {
  length_ = step.length;
  spectra_ = input_.plan.of(step).spectra;
  const double turns = input_.plan.chirp_turns(step);
  samples_ = {input_.flat.re.data(), input_.flat.im.data(), turns - std::rint(turns)};
  bins_.assign(bins.begin(), bins.end());
  // Past this many series, or with most spectra to transform anyway, single bins save nothing.
  constexpr std::size_t kFewSeries = 6;
  const bool reads_most = 2 * spectra_read > static_cast<std::size_t>(spectra_);
  whole_ = !bins.empty() && (bins.size() > kFewSeries || reads_most ||
                             !VectorSpectra::makes_series(length_, spectra_));
  rough_ = computed_ = false;
  if (is_short()) short_samples_ = SplitComplex(length_);
}

void Waterfall::compute_spectrum(int t, double* power) {
  if (is_short()) {
    plain::dechirp(samples_, t, short_samples_);
    plain::power_spectrum(input_.fft, short_samples_, power);
  } else {
    kernels_.power_spectrum(samples_, length_, t, power);
  }
}

void Waterfall::compute_power() {
  if (computed_) return;
  if (whole_) {
    // Rows a power of two apart would all fall in one set of the cache when read as a series.
    stride_ = length_ + (length_ >= 64 ? 8 : 0);
    with_room(power_, stride_ * spectra_);
    for (int t = 0; t < spectra_; ++t) compute_spectrum(t, &power_[t * stride_]);
  } else if (rough_ && length_ >= kShortestRoughSeries) {
    const std::span all(with_room(power_, bins_.size() * spectra_), bins_.size() * spectra_);
    for (std::size_t i = 0; i < bins_.size(); ++i) {
      rough_series(samples_, length_, bins_[i], all.subspan(i * spectra_, spectra_));
    }
  } else {
    kernels_.series(samples_, length_, spectra_, bins_, with_room(power_, bins_.size() * spectra_));
  }
  computed_ = true;
}

std::span<const double> Waterfall::spectrum(int t) {
  const auto length = static_cast<std::size_t>(length_);
  if (whole_) {
    compute_power();
    return {&power_[t * stride_], length};
  }
  compute_spectrum(t, with_room(spectrum_, length));
  return {spectrum_.data(), length};
}

std::span<const double> Waterfall::series(int bin) {
  compute_power();
  if (!whole_) {
    const auto place = std::lower_bound(bins_.begin(), bins_.end(), bin) - bins_.begin();
    return {&power_[place * spectra_], static_cast<std::size_t>(spectra_)};
  }
  series_.resize(spectra_);
  for (int t = 0; t < spectra_; ++t) series_[t] = power_[t * stride_ + bin];
  return series_;
}

std::span<const double> Waterfall::squared_cosine_transform(std::span<const double> spectrum) {
  if (length_ >= 2 * VectorSpectra::kShortest) return kernels_.squared_cosine_transform(spectrum);
  return short_squares_ = plain::squared_cosine_transform(spectrum, input_.fft);
}

}  // namespace starsieve
