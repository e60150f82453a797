#include "engine/synth/tone.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace starsieve::synth {
namespace {

// Calls visit(i, re, im) with the tone's value at sample first + i, for each i below count.
// Rotations stand in for sines, restarted before their error reaches 10^-9. Several run side by
// side, since each has to wait for the one before.
template <typename Visit>
void walk_tone(const Tone& tone, std::int64_t first, std::int64_t count, Visit visit) {
  constexpr int kLanes = 4;
  constexpr std::int64_t kRun = 2048;
  const std::complex<double> bend = Tone{tone.sample_rate, 0, 2 * tone.drift}.at(kLanes);
  for (std::int64_t start = 0; start < count; start += kRun) {
    std::array<double, kLanes> re{}, im{}, step_re{}, step_im{};
    for (int lane = 0; lane < kLanes; ++lane) {
      const std::int64_t sample = first + start + lane;
      const std::complex<double> value = tone.at(sample);
      const double frequency = tone.offset + tone.drift * sample / tone.sample_rate;
      const std::complex<double> step = Tone{tone.sample_rate, frequency, tone.drift}.at(kLanes);
      re[lane] = value.real(), im[lane] = value.imag();
      step_re[lane] = step.real(), step_im[lane] = step.imag();
    }
    for (std::int64_t i = start; i < std::min(start + kRun, count); i += kLanes) {
      const auto used = static_cast<int>(std::min<std::int64_t>(kLanes, count - i));
      for (int lane = 0; lane < used; ++lane) visit(i + lane, re[lane], im[lane]);
      for (int lane = 0; lane < kLanes; ++lane) {
        const double x = re[lane], y = im[lane], u = step_re[lane], v = step_im[lane];
        re[lane] = x * u - y * v;
        im[lane] = x * v + y * u;
        step_re[lane] = u * bend.real() - v * bend.imag();
        step_im[lane] = u * bend.imag() + v * bend.real();
      }
    }
  }
}

}  // namespace

std::complex<double> Tone::at(std::int64_t sample) const {
  const double time = sample / sample_rate;
  const double turns = (offset + drift * time / 2) * time;
  return std::polar(1.0, -2 * std::numbers::pi * (turns - std::round(turns)));
}

void add_tone(const Tone& tone, double amplitude, std::span<Sample> samples, std::int64_t first) {
  walk_tone(tone, first, std::ssize(samples), [&](std::int64_t i, double re, double im) {
    samples[i] += Sample(amplitude * re, amplitude * im);
  });
}

void mix_tone(const Tone& tone, std::span<Sample> samples, std::int64_t first) {
  walk_tone(tone, first, std::ssize(samples), [&](std::int64_t i, double re, double im) {
    const Sample x = samples[i];
    samples[i] = Sample(x.real() * re - x.imag() * im, x.real() * im + x.imag() * re);
  });
}

std::vector<std::complex<double>> measure_tone(const Tone& tone, int length,
                                               std::span<const Sample> samples,
                                               std::int64_t first) {
  std::vector<std::complex<double>> series;
  series.reserve(samples.size() / length);
  double sum_re = 0, sum_im = 0;
  int summed = 0;
  walk_tone(tone, first, std::ssize(samples), [&](std::int64_t i, double re, double im) {
    sum_re += samples[i].real() * re + samples[i].imag() * im;
    sum_im += samples[i].imag() * re - samples[i].real() * im;
    if (++summed < length) return;
    series.emplace_back(sum_re, sum_im);
    sum_re = sum_im = summed = 0;
  });
  return series;
}

}  // namespace starsieve::synth
