// The search again, but only around the line. It is done twice: with the search's spectra and
// room for an oscillator to have wandered, and with longer ones that lift a pure tone higher.
#include "sources/survey/faint_tone.h"

#include <algorithm>
#include <array>

#include "engine/base/gamma.h"
#include "engine/base/median.h"

namespace starsieve::survey {
namespace {

constexpr double kFalseChance = 1e-3;  // that one pass takes noise for the tone
constexpr double kMostReach = 50;      // Hz
constexpr int kMostDriftSteps = 64;    // to either side

struct Pass {
  double longer;  // than the search's spectra
  double hertz;   // beyond the line's errors
  double drift;   // Hz/s, likewise
};
constexpr std::array<Pass, 2> kPasses = {{{1, 3, 0.02}, {4, 0.2, 0}}};

// Every half bin of every spectrum once that drift is taken out, in units of the noise.
std::vector<std::vector<double>> spectra_at(std::span<const Polarisation> polarisations,
                                            double drift, int length, const Fft& fft) {
  std::vector spectra(polarisations.front().band.count() / length, std::vector<double>(2 * length));
  for (const auto& [followed, noise] : polarisations) {
    Baseband band = followed;
    band.follow({.time = band.start + band.duration / 2, .drift = drift});
    for (int row = 0; row < std::ssize(spectra); ++row) {
      const std::vector<double> powers =
          spectrum_of(band, row * length, length, 2 * length, Window::half_bins, fft);
      for (int bin = 0; bin < 2 * length; ++bin) spectra[row][bin] += powers[bin] / noise;
    }
  }
  return spectra;
}

// A loud tone that crosses the line must not pass for this one. So no power counts for more than
// `cap`; and since such a tone lifts the tracks beside the line too, they then set the scale.
double highest_sum(std::span<const std::vector<double>> spectra, int bins, double shape,
                   double cap) {
  constexpr int kBeside = 24;  // half bins
  const int all = static_cast<int>(spectra.front().size());
  std::vector<double> sums(all);
  double loudest = 0;
  for (const std::vector<double>& powers : spectra) {
    for (int bin = 0; bin < all; ++bin) sums[bin] += std::min(powers[bin], cap);
    loudest = std::max(loudest, std::ranges::max(powers));
  }
  const auto line = sums.begin() + all / 2;
  const double highest = *std::max_element(line - bins / 2, line - bins / 2 + bins);
  if (loudest < cap + 2 * std::log(all * spectra.size())) return highest;

  const int side = std::min(bins / 2 + kBeside, all / 2);
  std::vector<double> below(line - side, line), above(line, line + side);
  return highest * shape / std::max({shape, median_of(below), median_of(above)});
}

std::optional<double> try_pass(std::span<const Polarisation> polarisations, const Line& line,
                               double spectrum_seconds, const Pass& pass, const Fft& fft) {
  const Baseband& band = polarisations.front().band;
  const int length = band.length_near(std::min(pass.longer * spectrum_seconds, band.duration / 4));
  const int spectra = band.count() / length;
  const double seconds = length / band.rate;
  const double reach = pass.hertz + kAgreeingErrors * line.error_at(band.start + band.duration / 2);
  const int bins = std::min(2 * static_cast<int>(std::ceil(2 * seconds * reach)) + 1, 2 * length);
  const double drift_reach = pass.drift + kAgreeingErrors * line.drift_error;
  const double fine_step = 1 / (2 * seconds * band.duration);
  const int steps = std::min<double>(std::ceil(drift_reach / fine_step), kMostDriftSteps);

  const double shape = spectra * static_cast<double>(polarisations.size());
  const double surprise = std::log(bins * (2 * steps + 1) / kFalseChance);
  // A few times a spectrum's share of the threshold.
  const double cap =
      2.5 * (shape + std::sqrt(2 * shape * surprise) + surprise) / std::max(spectra, 8);
  double highest = 0;
  for (int step = -steps; step <= steps; ++step) {
    const double drift = drift_reach * step / std::max(steps, 1);
    highest = std::max(
        highest, highest_sum(spectra_at(polarisations, drift, length, fft), bins, shape, cap));
  }
  if (highest <= shape || -log_gamma_q(shape, highest) < surprise) return std::nullopt;
  return (highest - shape) / (spectra * seconds);
}

}  // namespace

double faint_test_reach(const Line& line, double time) {
  constexpr double kMargin = 3;  // Hz, for the other drifts
  const double reach = kPasses.front().hertz + kAgreeingErrors * line.error_at(time) + kMargin;
  return reach <= kMostReach ? reach : 0;
}

std::optional<double> test_for_faint_tone(std::span<const Polarisation> polarisations,
                                          const Line& line, double spectrum_seconds,
                                          const Fft& fft) {
  for (const Pass& pass : kPasses) {
    if (const auto snr = try_pass(polarisations, line, spectrum_seconds, pass, fft)) return snr;
  }
  return std::nullopt;
}

}  // namespace starsieve::survey
