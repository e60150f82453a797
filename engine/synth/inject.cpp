#include "engine/synth/inject.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include "engine/synth/echo.h"
#include "engine/synth/layout.h"
#include "engine/synth/tone.h"

namespace starsieve::synth {
namespace {

[[noreturn]] void refuse_power(const Injection& placed) {
  throw InputError(fmt::format("no {} of power {:g} fits these samples at fft_len {}",
                               name_of(placed.kind), placed.power, placed.fft_len));
}

// Every finder but the autocorrelation's divides one weighted sum of a bin's powers by another. So
// "the quotient is `power`" reads Σ weight · |present + a · added|² + constant = 0, a quadratic in
// the amplitude a.
class PowerBalance {
 public:
  explicit PowerBalance(double constant = 0) : constant_(constant) {}

  void add(double weight, std::complex<double> present, std::complex<double> added) {
    square_ += weight * std::norm(added);
    cross_ += weight * (present.real() * added.real() + present.imag() * added.imag());
    constant_ += weight * std::norm(present);
  }

  void add(double weight, const PowerBalance& part) {
    square_ += weight * part.square_;
    cross_ += weight * part.cross_;
    constant_ += weight * part.constant_;
  }

  // If the noise alone is too high, the amplitude that lowers it most.
  double amplitude(const Injection& placed) const {
    if (!(square_ > 0) || constant_ == 0) refuse_power(placed);
    return (std::sqrt(std::max(cross_ * cross_ - square_ * constant_, 0.0)) - cross_) / square_;
  }

 private:
  double square_ = 0;
  double cross_ = 0;
  double constant_;
};

// The bin that a signal falls in, over the spectra of its layout.
class Track {
 public:
  Track(const SearchPlan& plan, const Layout& layout, std::span<Sample> samples)
      : length_(layout.placed.fft_len),
        first_(std::int64_t{layout.first} * length_),
        samples_(samples.subspan(first_, std::size_t{1} * layout.count * length_)),
        // The search rounds its chirp rates to single precision too.
        tone_{plan.header.sample_rate, layout.placed.offset,
              static_cast<float>(layout.placed.drift)},
        beat_{tone_.sample_rate, tone_.offset - bin_offset(plan, layout.placed), 0},
        present_(measure_tone({tone_.sample_rate, tone_.offset - beat_.offset, tone_.drift},
                              length_, samples_, first_)) {
    const double angle = std::numbers::pi * beat_.offset / beat_.sample_rate;
    const double size = angle == 0 ? length_ : std::sin(length_ * angle) / std::sin(angle);
    response_ = size * std::polar(1.0, -angle * (length_ - 1));
  }

  const Tone& tone() const { return tone_; }
  std::span<Sample> samples() const { return samples_; }
  std::complex<double> present(int spectrum) const { return present_[spectrum]; }
  // The same at the tone's own frequency, in the first spectrum.
  std::complex<double> present_along_tone() const {
    return measure_tone(tone_, length_, samples_, first_).front();
  }
  // What a tone of amplitude 1 adds to it.
  std::complex<double> added(int spectrum) const { return response_ * beat_.at(start(spectrum)); }

  double total_power() const {
    double total = 0;
    for (const std::complex<double>& value : present_) total += std::norm(value);
    return total;
  }

  void add(int spectrum, double amplitude, int spectra = 1) const {
    const std::int64_t first = start(spectrum);
    add_tone(tone_, amplitude, samples_.subspan(first - first_, spectra * length_), first);
  }

 private:
  std::int64_t start(int spectrum) const { return first_ + std::int64_t{spectrum} * length_; }

  int length_;
  std::int64_t first_;
  std::span<Sample> samples_;
  Tone tone_;
  Tone beat_;  // between the tone and its bin
  std::vector<std::complex<double>> present_;
  std::complex<double> response_;
};

void inject_spike(const Track& track, const Injection& placed, std::span<Sample> samples) {
  double mean = 0;  // of the spectrum's bins, by Parseval's theorem
  for (const Sample& sample : track.samples()) mean += std::norm(std::complex<double>(sample));
  // A tone between two bins adds more to that mean than to its own bin.
  const double length = placed.fft_len;
  const std::complex<double> along = track.present_along_tone();
  PowerBalance balance(-placed.power * (mean - std::norm(along) / length));
  balance.add(-placed.power / length, along, length);
  balance.add(1, track.present(0), track.added(0));
  const double amplitude = balance.amplitude(placed);
  if (placed.steady) {
    add_tone(track.tone(), amplitude, samples);
  } else {
    track.add(0, amplitude);
  }
}

// The three are made equally high.
void inject_triplet(const Track& track, const Layout& layout) {
  double rest = track.total_power();
  for (const int spectrum : layout.on) rest -= std::norm(track.present(spectrum));
  const double power = layout.placed.power;
  for (const int spectrum : layout.on) {
    PowerBalance balance(-power * rest);
    balance.add(layout.count - 3 * power, track.present(spectrum), track.added(spectrum));
    track.add(spectrum, balance.amplitude(layout.placed));
  }
}

void inject_pulse(const Track& track, const Layout& layout) {
  const double share = (layout.placed.power + 1) / layout.count;
  double rest = track.total_power();
  for (const int spectrum : layout.on) rest -= std::norm(track.present(spectrum));
  PowerBalance balance(-share * rest);
  for (const int spectrum : layout.on) {
    balance.add(1.0 / layout.on.size() - share, track.present(spectrum), track.added(spectrum));
  }
  const double amplitude = balance.amplitude(layout.placed);
  for (const int spectrum : layout.on) track.add(spectrum, amplitude);
}

// Of each point, in the fit's peak less `power` times its floor.
std::vector<double> gaussian_weights(const GaussianModel& model, int centre, double power) {
  const auto in_floor = [&](int point) { return std::abs(point - centre) > 2 * model.half_width; };
  int floor_points = 0;
  for (int point = 0; point < model.points; ++point) floor_points += in_floor(point);
  std::vector<double> weights(model.points);
  for (int point = 0; point < model.points; ++point) {
    const int distance = std::abs(point - centre);
    if (distance <= model.half_width) weights[point] = model.peak_scale * model.weights[distance];
    if (in_floor(point)) weights[point] = -(power + 1) / floor_points;
  }
  return weights;
}

// The amplitudes that bring each point above the floor onto the bell, noise included. Left to
// chance, a third of all Gaussians would fail the test of their shape.
std::vector<double> gaussian_envelope(const Track& track, const Layout& layout,
                                      const GaussianModel& model) {
  const auto distance = [&](int point) { return std::abs(point - layout.centre); };
  double floor = 0, floor_spectra = 0, bell_peak = 0;
  for (int spectrum = 0; spectrum < layout.count; ++spectrum) {
    const int d = distance(spectrum / model.group);
    if (d > 2 * model.half_width) floor += std::norm(track.present(spectrum)), ++floor_spectra;
    if (d <= model.half_width) bell_peak += model.peak_scale * std::pow(model.weights[d], 2);
  }
  if (floor == 0) refuse_power(layout.placed);
  const double height = layout.placed.power * model.group / bell_peak;

  std::vector<double> envelope(model.points);
  for (int point = 0; point < model.points; ++point) {
    if (distance(point) > 2 * model.half_width) continue;
    const double level = floor / floor_spectra * (1 + height * model.weights[distance(point)]);
    PowerBalance balance(-level * model.group);
    for (int spectrum = point * model.group; spectrum < (point + 1) * model.group; ++spectrum) {
      balance.add(1, track.present(spectrum), track.added(spectrum));
    }
    envelope[point] = balance.amplitude(layout.placed);
  }
  return envelope;
}

// The bell rises in steps, one to each point of the fit. Unlike the other kinds it holds enough
// energy to raise the baseline of its own chunks, and flattening takes that share off again.
void inject_gaussian(const Track& track, const Layout& layout, const SearchPlan& plan) {
  const int length = layout.placed.fft_len;
  const GaussianModel& model = plan.of_length(length).gaussian;
  const auto chunk = static_cast<double>(plan.header.analysis.bsmooth_chunk_size);
  const double baseline = track.total_power() / layout.count / length *
                          plan.header.analysis.bsmooth_boxcar_length / chunk;
  const int chunk_points = std::max(static_cast<int>(chunk / model.group / length), 1);

  const std::vector<double> envelope = gaussian_envelope(track, layout, model);
  std::vector<double> rises(model.points);  // of each chunk's baseline, at amplitude 1
  std::vector<PowerBalance> powers(model.points);
  for (int point = 0; point < model.points; ++point) {
    rises[point / chunk_points] += envelope[point] * envelope[point] / chunk_points / baseline;
    for (int spectrum = point * model.group; spectrum < (point + 1) * model.group; ++spectrum) {
      powers[point].add(1, track.present(spectrum), envelope[point] * track.added(spectrum));
    }
  }

  const std::vector<double> weights = gaussian_weights(model, layout.centre, layout.placed.power);
  constexpr int kRounds = 30;
  double amplitude = 0;
  for (int round = 0; round < kRounds; ++round) {
    PowerBalance balance;
    for (int point = 0; point < model.points; ++point) {
      const double flattening = 1 + amplitude * amplitude * rises[point / chunk_points];
      balance.add(weights[point] / flattening, powers[point]);
    }
    const double previous = std::exchange(amplitude, balance.amplitude(layout.placed));
    // It grows without end if flattening takes off all that is added.
    const bool settled = std::abs(amplitude) <= 1.1 * std::abs(previous);
    if (round == kRounds - 1 && !settled) refuse_power(layout.placed);
  }
  for (int point = 0; point < model.points; ++point) {
    if (envelope[point] != 0)
      track.add(point * model.group, amplitude * envelope[point], model.group);
  }
}

}  // namespace

Injection inject(const SearchPlan& plan, const Injection& wanted, std::span<Sample> samples) {
  if (std::ssize(samples) != plan.header.nsamples) {
    throw std::invalid_argument("the samples are not those of the plan");
  }
  const Layout layout = lay_out(plan, wanted);
  const Injection& placed = layout.placed;
  if (!(placed.power > 0 && std::isfinite(placed.power))) refuse_power(placed);

  const Track track(plan, layout, samples);
  switch (placed.kind) {
    case Kind::spike:
      inject_spike(track, placed, samples);
      break;
    case Kind::autocorr:
      if (!add_echo({plan.header.sample_rate, 0, track.tone().drift}, layout.delay_bin,
                    placed.power, track.samples(), std::int64_t{layout.first} * placed.fft_len)) {
        refuse_power(placed);
      }
      break;
    case Kind::gaussian:
      inject_gaussian(track, layout, plan);
      break;
    case Kind::pulse:
      inject_pulse(track, layout);
      break;
    case Kind::triplet:
      inject_triplet(track, layout);
      break;
    case Kind::tone:
    case Kind::blank:
      break;
  }
  return placed;
}

}  // namespace starsieve::synth
