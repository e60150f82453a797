#include "engine/judge/tones/follow.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/judge/tones/line_fit.h"
#include "engine/judge/tones/median.h"
#include "engine/judge/tones/profile.h"
#include "engine/judge/tones/time_on.h"

namespace starsieve::tones {
namespace {

constexpr int kNarrowestBaseband = 16;  // bins of the plane
constexpr int kWidestBaseband = 128;

// Enough for the tone's movement within a block, and for what leaks from it.
int bins_for(const Plane& plane, const Lead& lead) {
  constexpr double kLeaksFar = 1000;
  const double smear = std::abs(lead.line.drift) * 2 * plane.row_seconds() / plane.bin_hertz();
  int bins = kNarrowestBaseband * (lead.power > kLeaksFar ? 2 : 1);
  while (bins < 4 * smear) bins *= 2;
  return bins;
}

Interval padded(Interval on, double seconds) { return {on.begin - seconds, on.end + seconds}; }

std::vector<double> total_powers(const Baseband& baseband, const Spectra& spectra) {
  std::vector<double> totals(spectra.count);
  for (const std::vector<double>& powers : powers_on_line(baseband, spectra)) {
    for (int index = 0; index < spectra.count; ++index) totals[index] += powers[index];
  }
  return totals;
}

// A faint tone's line is only as good as the time for which it is on. A brief one is measured in
// shorter spectra, down to `shortest` samples.
Interval narrow_to_time_on(Baseband& baseband, Spectra& spectra, Interval on, int shortest,
                           const Fft& fft) {
  constexpr double kReachBins = 2;
  for (bool narrowed = false;;) {
    const IndexRange range = time_on(total_powers(baseband, spectra), baseband.polarisations());
    const bool shorten = (narrowed || range.size() < spectra.count) &&
                         range.size() < kFewestSpectra && spectra.length > shortest;
    if (range.size() == spectra.count && !shorten) return on;
    narrowed = true;
    on = {range.first == 0 ? on.begin : baseband.time_of(spectra.start(range.first)),
          range.end == spectra.count ? on.end : baseband.time_of(spectra.start(range.end))};
    spectra = Spectra(baseband, on, shorten ? spectra.length / 2 : spectra.length);
    fit_line(baseband, spectra, kReachBins / spectra.seconds, fft);
  }
}

struct Mean {
  double value = 0;
  double variance = 0;  // on noise
  double weight = 0;    // one over that usual noise, as the mean of the polarisations
};

// What the tone adds to one spectrum, in units of the usual noise along its line. Spectra with more
// noise than that count for less, and those with none, or that are left out, for nothing.
Mean power_over_noise(const Baseband& baseband, const Spectra& spectra) {
  const std::vector<std::vector<double>> powers = powers_on_line(baseband, spectra);
  Mean total;
  for (int polarisation = 0; polarisation < baseband.polarisations(); ++polarisation) {
    std::vector<double> weights(spectra.count);
    for (int index = 0; index < spectra.count; ++index) {
      weights[index] =
          baseband.weight(polarisation, spectra.start(index), spectra.start(index + 1));
    }
    for (const int index : spectra.left_out) weights[index] = 0;
    std::vector<double> live = weights;
    std::erase(live, 0.0);
    if (live.empty()) continue;
    const double usual = median_of(live);
    double sum = 0;
    double count = 0;
    for (int index = 0; index < spectra.count; ++index) {
      const double ratio = weights[index] / usual;
      const double share = std::min(ratio, 1.0);
      sum += share * (powers[polarisation][index] - 1) / std::max(ratio, 1.0);
      count += share * share;
    }
    total.value += sum / count;
    total.variance += 1 / count;
    total.weight += usual / baseband.polarisations();
  }
  return total;
}

// The spectra during which `holds`, unless that leaves too few to measure in.
template <typename Condition>
std::vector<int> spectra_when(const Spectra& spectra, Condition holds) {
  constexpr int kFewestLeft = 4;
  std::vector<int> chosen;
  for (int index = 0; index < spectra.count; ++index) {
    const double begin = spectra.begin + index * spectra.seconds;
    if (holds(Interval{begin, begin + spectra.seconds})) chosen.push_back(index);
  }
  if (spectra.count - std::ssize(chosen) < std::min(kFewestLeft, (spectra.count + 3) / 4)) {
    chosen.clear();
  }
  return chosen;
}

Piece measure(const Plane& plane, const Baseband& baseband, const Spectra& spectra,
              const Profile& profile, Interval on) {
  constexpr double kDeviations = 4;
  constexpr double kCleanShare = 0.95;
  constexpr double kLeastWeight = 0.01;
  const Mean power = power_over_noise(baseband, spectra);
  const double count = on.length() / spectra.seconds;
  const Interval extent = profile.extent();

  Piece piece;
  piece.line = {baseband.line().start + extent.middle(), baseband.line().drift};
  piece.on = on;
  piece.half_width = extent.length() / 2;
  piece.energy = power.value * count;
  piece.weight = power.weight;
  piece.steady = profile.is_steady();
  piece.noise = power.variance * count * count;
  const double in_strip = profile.energy();
  piece.clean =
      kCleanShare * in_strip - piece.energy < kDeviations * std::sqrt(profile.energy_noise());
  if (piece.clean) {
    Spectra uncrossed = spectra;
    uncrossed.left_out = spectra_when(spectra, [&](Interval during) {
      return profile.is_invaded(during) || plane.is_taken(baseband.line(), during);
    });
    const Mean clear = uncrossed.left_out.empty() ? power : power_over_noise(baseband, uncrossed);
    if (clear.variance > 0) {
      piece.hidden = (clear.value - power.value) * count;
      piece.hidden_variance = std::max(clear.variance / power.variance - 1, 0.0) *
                              (piece.noise + 2 * std::max(piece.energy, 0.0));
    }
    const std::vector<double> totals = total_powers(baseband, spectra);
    for (int index = 0; index < spectra.count; ++index) {
      if (spectra.is_left_out(index)) continue;
      const double time = spectra.middle(index);
      const double energy = std::max(totals[index] - baseband.polarisations(), kLeastWeight);
      piece.points.push_back({time, baseband.line().at(time), energy, 0});
    }
  } else {
    piece.energy = in_strip;
    piece.noise = profile.energy_noise();
    piece.points = profile.points();
  }
  // The bound of Cramér and Rao for such spectra, with what the noise adds by beating with itself.
  const double hertz = 1 / (std::numbers::pi * spectra.seconds);
  const double energy = std::max(piece.energy, 1.0);
  piece.freq_variance = 1.5 * hertz * hertz * (1 + piece.noise / energy) / energy;
  return piece;
}

}  // namespace

std::optional<Piece> take_out(Plane& plane, const Lead& lead, double least_energy) {
  const int widest = std::min(kWidestBaseband, plane.block / 2);
  const double seconds = lead.length / plane.sample_rate;
  for (int bins = std::min(bins_for(plane, lead), widest);; bins = std::min(4 * bins, widest)) {
    Baseband baseband(plane, lead.line, padded(lead.on, 2 * seconds), bins, lead.power);
    int length = lead.length / plane.block * bins;
    while (length > baseband.size()) length /= 2;
    Spectra spectra(baseband, lead.on, length);
    fit_line(baseband, spectra, lead.reach, plane.fft);
    // A tone that wanders is seldom on its line, so only a lead can tell when a loud one is on.
    const Interval on =
        lead.power > 0 ? lead.on : narrow_to_time_on(baseband, spectra, lead.on, bins, plane.fft);

    std::optional<Profile> profile(std::in_place, baseband, on, spectra.length, plane.fft);
    if (profile->fills_baseband() && bins < widest) continue;
    spectra.left_out =
        spectra_when(spectra, [&](Interval during) { return profile->is_invaded(during); });
    if (!spectra.left_out.empty()) {
      fit_line(baseband, spectra, 1 / spectra.seconds, plane.fft);
      profile.emplace(baseband, on, spectra.length, plane.fft);
    }
    Piece piece = measure(plane, baseband, spectra, *profile, on);
    if (piece.energy < least_energy || piece.points.empty()) return std::nullopt;
    piece.power = lead.power;
    profile->subtract(plane);
    plane.mark_taken(piece.line, piece.on, piece.half_width);
    return piece;
  }
}

}  // namespace starsieve::tones
