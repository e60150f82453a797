#include "sources/survey/waterfall.h"

#include <algorithm>
#include <numbers>

namespace starsieve::survey {
namespace {

constexpr int kMostRows = 48;
constexpr double kVisiblePower = 16;  // of a tone in one bin, in units of the noise
constexpr double kWidestBin = 0.4;    // Hz, for a clean tone however loud
constexpr double kFewestSpectra = 6;
constexpr double kRoomBeside = 1.15;
constexpr double kLeastSpan = 64;  // Hz, that the noise is measured in

std::uint8_t level_of(double power) {
  const double decibels = 10 * std::log10(std::max(power, 1e-9)) - Waterfall::kLowestDecibels;
  return static_cast<std::uint8_t>(
      std::lround(std::clamp(decibels * Waterfall::kLevelsPerDecibel, 0.0, 255.0)));
}

}  // namespace

double bin_to_show(const Detection& tone) {
  return std::max({std::min(tone.snr / kVisiblePower, kWidestBin),
                   6 * tone.width / kWaterfallColumns,
                   kFewestSpectra / (tone.stretch_end - tone.stretch_start), 1 / tone.duration()});
}

double bin_to_hold(double sweep, double finest) {
  return std::max(finest, kRoomBeside * sweep / kWaterfallColumns);
}

double width_to_cut(double sweep, double span) {
  return 2 * std::max({kRoomBeside * sweep, span, kLeastSpan / 2});
}

Waterfall draw_waterfall(std::span<const Polarisation> polarisations, double bin, const Fft& fft) {
  const Baseband& shape = polarisations.front().band;
  const int length = shape.length_near(1 / (bin * std::numbers::sqrt2));
  const int count = shape.count();
  if (count < length) return {};
  Waterfall waterfall = {.columns = std::min(kWaterfallColumns, length),
                         .rows = std::min(kMostRows, 2 * count / length),
                         .bin = shape.rate / length,
                         .centre = shape.centre,
                         .first = shape.start,
                         .last = shape.start + shape.duration,
                         .levels = {}};
  // Each row is the mean of the spectra that are centred in it.
  const int per_row = (count + waterfall.rows * length - 1) / (waterfall.rows * length);
  const double hop = static_cast<double>(count) / (waterfall.rows * per_row);
  for (int row = 0; row < waterfall.rows; ++row) {
    std::vector<double> mean(waterfall.columns);
    for (int i = row * per_row; i < (row + 1) * per_row; ++i) {
      const int first =
          std::clamp(static_cast<int>((i + 0.5) * hop) - length / 2, 0, count - length);
      for (const auto& [band, noise] : polarisations) {
        const std::vector<double> powers =
            spectrum_of(band, first, length, waterfall.columns, Window::hann, fft);
        for (std::size_t k = 0; k < mean.size(); ++k) {
          mean[k] += powers[k] / (noise * per_row * polarisations.size());
        }
      }
    }
    std::ranges::transform(mean, std::back_inserter(waterfall.levels), level_of);
  }
  return waterfall;
}

}  // namespace starsieve::survey
