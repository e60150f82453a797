#include "engine/judge/tones/stft.h"

#include <algorithm>
#include <cmath>

#include "engine/base/phasor.h"
#include "engine/judge/kernels/vector_spectra.h"

namespace starsieve::tones {

// The window is sin(π/2 · sin²(πx)). Its leakage falls with the sixth power of the distance, so
// even a tone of snr 10⁶ is under the noise eight bins away.
Stft::Stft(const Fft& fft, int block, int rows)
    : fft_(&fft),
      block_(block),
      rows_(rows),
      window_(block),
      cells_(static_cast<std::size_t>(rows) * block) {
  for (int n = 0; n < block; ++n) {
    const double sine = phasor(0.5 * n / block).im;
    window_[n] = phasor(0.25 * sine * sine).im / std::sqrt(hop());
  }
}

Stft::Stft(const Fft& fft, int block, std::span<const Sample> samples)
    : Stft(fft, block, static_cast<int>((samples.size() + block / 2 - 1) / (block / 2)) + 1) {
  VectorSpectra vectors(fft);
  SplitComplex work(block);
  for (int index = 0; index < rows_; ++index) {
    const int origin = (index - 1) * hop();
    const int first = std::max(-origin, 0);
    const int end = std::min(static_cast<int>(samples.size()) - origin, block);
    if (first > 0 || end < block) work = SplitComplex(block);
    for (int n = first; n < end; ++n) {
      work.re[n] = window_[n] * samples[origin + n].real();
      work.im[n] = window_[n] * samples[origin + n].imag();
    }
    vectors.transform_in_order({work.re.data(), work.im.data()}, block);
    Sample* const cells = row(index);
    for (int bin = 0; bin < block; ++bin) {
      cells[bin] = {static_cast<float>(work.re[bin]), static_cast<float>(work.im[bin])};
    }
  }
}

void Stft::invert(std::span<Sample> samples, const std::function<void(int, float*)>& weigh) const {
  std::vector<float> weights(block_, 1);
  VectorSpectra vectors(*fft_);
  SplitComplex work(block_);
  SplitComplex tail(hop());
  for (int index = 0; index < rows_; ++index) {
    const Sample* const cells = row(index);
    if (weigh) weigh(index, weights.data());
    for (int bin = 0; bin < block_; ++bin) {
      const float scale = 0.5F * std::sqrt(weights[bin]);
      work.re[bin] = scale * cells[bin].real();
      work.im[bin] = scale * cells[bin].imag();
    }
    // Swapping the parts turns the transform round.
    vectors.transform_in_order({work.im.data(), work.re.data()}, block_);
    const int origin = (index - 1) * hop();
    const int end = index == 0 ? 0 : std::min(static_cast<int>(samples.size()) - origin, hop());
    for (int n = 0; n < end; ++n) {
      samples[origin + n] = {static_cast<float>(tail.re[n] + window_[n] * work.re[n]),
                             static_cast<float>(tail.im[n] + window_[n] * work.im[n])};
    }
    for (int n = 0; n < hop(); ++n) {
      tail.re[n] = window_[hop() + n] * work.re[hop() + n];
      tail.im[n] = window_[hop() + n] * work.im[hop() + n];
    }
  }
}

}  // namespace starsieve::tones
