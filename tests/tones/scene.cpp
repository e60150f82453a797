#include "tests/tones/scene.h"

#include <algorithm>
#include <cmath>

#include "engine/base/phasor.h"
#include "engine/cpu/cpu_tone_screen.h"
#include "engine/synth/headers.h"
#include "engine/synth/noise.h"
#include "engine/synth/tone.h"

namespace starsieve::tone_tests {
namespace {

void filter_samples(std::span<Sample> samples, double sample_rate,
                    const std::function<double(double)>& gain) {
  const auto size = static_cast<int>(samples.size());
  const AnyLengthFft fft(size);
  SplitComplex values(size);
  for (int n = 0; n < size; ++n) {
    values.re[n] = samples[n].real();
    values.im[n] = samples[n].imag();
  }
  values = fft.transform(values);
  for (int bin = 0; bin < size; ++bin) {
    const double scale = std::sqrt(gain((bin < size / 2 ? bin : bin - size) * sample_rate / size));
    values.re[bin] *= scale / size;
    values.im[bin] *= -scale / size;
  }
  values = fft.transform(values);
  for (int n = 0; n < size; ++n) samples[n] = Sample(values.re[n], -values.im[n]);
}

}  // namespace

Scene::Scene(const Layout& layout, std::uint64_t seed)
    : header(synth::make_header(synth::Motion::tracking)),
      samples(synth::make_noise(layout.samples * layout.polarisations, seed)),
      seed_(seed) {
  header.nsamples = layout.samples;
  header.sample_rate = layout.sample_rate;
  header.polarisations = layout.polarisations;
  header.ifft_len = 1;
  header.center = header.base;
  ask_for_tones(header, layout.depth, layout.max_drift, layout.false_alarms);
}

void Scene::add(const Planted& tone) {
  const double rate = header.sample_rate;
  const double amplitude = std::sqrt(tone.snr / rate);
  const auto first = static_cast<std::int64_t>(tone.begin * rate);
  const auto end = static_cast<std::int64_t>(std::min(tone.end, seconds()) * rate);
  std::vector<Sample> values(end - first);
  synth::add_tone({rate, tone.freq, tone.drift}, amplitude, values, first);
  double strayed = 0;
  for (std::int64_t n = first; tone.stray && n < end; ++n) {
    strayed += tone.stray(static_cast<double>(n) / rate) / rate;
    const Phasor turn = phasor(-strayed);
    values[n - first] *= Sample(turn.re, turn.im);
  }
  synth::Random random(++seed_ * 7919);
  for (int polarisation = 0; polarisation < header.polarisations; ++polarisation) {
    const Phasor phase = phasor(random.uniform());
    Sample* const to = &samples[polarisation * header.nsamples + first];
    for (std::size_t n = 0; n < values.size(); ++n) to[n] += values[n] * Sample(phase.re, phase.im);
  }
}

void Scene::add_noise(double power, double low, double high, double begin, double end) {
  const auto first = static_cast<std::int64_t>(begin * header.sample_rate);
  const auto last = std::min(static_cast<std::int64_t>(end * header.sample_rate), header.nsamples);
  for (int polarisation = 0; polarisation < header.polarisations; ++polarisation) {
    std::vector<Sample> noise = synth::make_noise(last - first, ++seed_ * 7919);
    filter_samples(noise, header.sample_rate,
                   [&](double freq) { return freq >= low && freq < high ? power : 0; });
    for (std::int64_t n = first; n < last; ++n) {
      samples[polarisation * header.nsamples + n] += noise[n - first];
    }
  }
}

void Scene::filter(const std::function<double(double)>& gain) {
  for (int polarisation = 0; polarisation < header.polarisations; ++polarisation) {
    filter_samples(std::span(samples).subspan(polarisation * header.nsamples, header.nsamples),
                   header.sample_rate, gain);
  }
}

SearchResult Scene::search(SearchOptions options) const {
  if (!options.tone_screen) options.tone_screen = make_cpu_tone_screen;
  return starsieve::search(header, samples, options);
}

std::vector<Signal> Scene::tones() const { return of_kind(search(), Kind::tone); }

double Scene::miss(const Signal& signal, const Planted& tone) const {
  const double time = signal.start + signal.duration / 2;
  return std::remainder(signal.detection_freq - header.base - tone.freq - tone.drift * time,
                        header.sample_rate);
}

bool Scene::is_on(const Signal& signal, const Planted& tone, double hertz) const {
  return std::abs(miss(signal, tone)) < hertz &&
         (signal.drift_resolved == 0 ||
          std::abs(signal.chirp_rate - tone.drift) * signal.duration / 2 < hertz);
}

std::vector<Signal> of_kind(const SearchResult& result, Kind kind) {
  std::vector<Signal> signals = result.signals;
  std::erase_if(signals, [&](const Signal& signal) { return signal.kind != kind; });
  return signals;
}

}  // namespace starsieve::tone_tests
