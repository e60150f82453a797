#include "sources/picture.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <numbers>

#include "engine/base/fft.h"

namespace starsieve::sources {
namespace {

using Complex = std::complex<float>;

constexpr int kColumns = 128;
constexpr int kMostRows = 96;
constexpr int kShortestFft = 8;
constexpr double kVisiblePower = 8;   // of a tone in one pixel, in units of the noise
constexpr double kNoiseLevel = 0.15;  // of full brightness, however strong the source
constexpr double kLowestTop = 5;      // so that noise alone stays dark

struct Frame {
  double start_time = 0;
  double end_time = 0;
  int fft_len = 0;
};

int fft_len_near(double wanted, const SearchInput& input) {
  const double longest = std::max(input.flat.size() / 4.0, 1.0);
  return std::bit_floor(
      static_cast<unsigned>(std::min(std::max<double>(wanted, kShortestFft), longest)));
}

// Long tones get the whole recording, at the shortest length that still shows them. Bursts and
// pulses keep their length, and get a stretch in which single ones can be told apart.
Frame frame_for(const SearchInput& input, const Group& group, const Hit& leader) {
  const double duration = input.plan.quantities.duration;
  const double length = std::round(input.plan.header.sample_rate / leader.bin);
  if (leader.repeat <= 0) {
    const double finest = input.flat.size() / 64.0;
    const double visible = 2 * length * kVisiblePower / std::max(leader.power, 2 * kVisiblePower);
    const int fft_len = fft_len_near(std::min(length, std::max(finest, visible)), input);
    const bool lasts = group.last_time - group.first_time > duration / 8;
    if (lasts || length * kMostRows >= input.flat.size()) return {0, duration, fft_len};
  }
  const double periods = leader.kind == Kind::pulse ? 6 : 3;
  const double wanted = std::max(periods * leader.repeat, kMostRows / leader.bin / 2);
  const double span = std::min(wanted, duration);
  const double start = std::clamp(leader.time - span / 2, 0.0, duration - span);
  return {start, start + span, fft_len_near(length, input)};
}

// The frame's samples, with a source at `freq` and `rate` brought to 0 Hz. A workunit holds a tone
// as exp(-2πi·turns), and the transform's plus sign puts a higher one in a higher bin.
std::vector<Complex> mixed_down(const SearchInput& input, const Frame& frame, double freq,
                                double rate, double time) {
  const WorkunitHeader& header = input.plan.header;
  const std::size_t first = std::llround(frame.start_time * header.sample_rate);
  const std::size_t end = std::llround(frame.end_time * header.sample_rate);
  std::vector<Complex> mixed;
  for (std::size_t n = first; n < std::min(end, input.flat.size()); ++n) {
    const double t = n / header.sample_rate - time;
    const double turns = (freq - header.base) * t + rate * t * t / 2;
    const auto angle = static_cast<float>(2 * std::numbers::pi * (turns - std::floor(turns)));
    mixed.push_back(Complex(input.flat.re[n], input.flat.im[n]) * std::polar(1.0F, angle));
  }
  mixed.resize(std::max<std::size_t>(mixed.size(), frame.fft_len));
  return mixed;
}

// Each row is the mean of the spectra, overlapping by half or more, that are centred in it.
std::vector<float> powers_of(const std::vector<Complex>& samples, const Picture& picture) {
  const int length = picture.fft_len;
  const double per_row = static_cast<double>(samples.size()) / picture.rows;
  const int spectra = std::ceil(2 * per_row / length);
  const Fft fft(length);
  std::vector<float> window(length);
  for (int n = 0; n < length; ++n) window[n] = std::sin(std::numbers::pi * (n + 0.5) / length);

  SplitComplex spectrum(length);
  std::vector<float> powers(picture.rows * picture.columns);
  for (int i = 0; i < picture.rows * spectra; ++i) {
    const double centre = (i + 0.5) * per_row / spectra;
    const std::size_t first = std::clamp<double>(centre - length / 2.0, 0, samples.size() - length);
    for (int n = 0; n < length; ++n) {
      spectrum.re[n] = samples[first + n].real() * window[n];
      spectrum.im[n] = samples[first + n].imag() * window[n];
    }
    fft.transform(spectrum.re.data(), spectrum.im.data(), length);
    for (int column = 0; column < picture.columns; ++column) {
      const int at = fft.place((column - picture.columns / 2 + length) % length, length);
      const Complex value(spectrum.re[at], spectrum.im[at]);
      powers[i / spectra * picture.columns + column] += std::norm(value) / (spectra * length / 2.0);
    }
  }
  return powers;
}

void colour_in(Picture& picture, const std::vector<float>& powers, double noise) {
  picture.top = std::max(*std::max_element(powers.begin(), powers.end()) / noise, kLowestTop);
  const double gamma = std::log(kNoiseLevel) / -std::log(picture.top);
  for (const float power : powers) {
    picture.levels.push_back(std::lround(255 * std::pow(power / noise / picture.top, gamma)));
  }
}

Picture paint(const SearchInput& input, const Frame& frame, double centre, double rate,
              double time) {
  const std::vector<Complex> samples = mixed_down(input, frame, centre, rate, time);
  Picture picture{.columns = std::min(kColumns, frame.fft_len),
                  .rows = std::min<int>(kMostRows, 2 * samples.size() / frame.fft_len),
                  .fft_len = frame.fft_len,
                  .rate = rate,
                  .centre = centre,
                  .start_time = frame.start_time,
                  .end_time = frame.end_time,
                  .levels = {}};
  colour_in(picture, powers_of(samples, picture), input.mean_power > 0 ? input.mean_power : 1);
  return picture;
}

}  // namespace

Picture dechirped_picture(const SearchInput& input, const Group& group, const Hit& leader) {
  return paint(input, frame_for(input, group, leader), group.freq, group.drift, leader.time);
}

Picture recorded_picture(const SearchInput& input, const Group& group, const Hit& leader) {
  Frame frame = frame_for(input, group, leader);
  const double sweep = std::abs(group.drift) * (frame.end_time - frame.start_time);
  const double fitting = kColumns * input.plan.header.sample_rate / std::max(1.1 * sweep, 1e-9);
  frame.fft_len = fft_len_near(std::min<double>(frame.fft_len, fitting), input);
  const double middle = (frame.start_time + frame.end_time) / 2;
  return paint(input, frame, group.freq + group.drift * (middle - leader.time), 0, leader.time);
}

Picture picture_of(const survey::Waterfall& waterfall, double sample_rate) {
  Picture picture{.columns = waterfall.columns,
                  .rows = waterfall.rows,
                  .fft_len = static_cast<int>(std::lround(sample_rate / waterfall.bin)),
                  .centre = waterfall.centre,
                  .end_time = waterfall.last - waterfall.first,
                  .levels = {}};
  std::vector<float> powers(waterfall.levels.size());
  std::ranges::transform(waterfall.levels, powers.begin(), survey::Waterfall::power_of);
  colour_in(picture, powers, 1);
  return picture;
}

}  // namespace starsieve::sources
