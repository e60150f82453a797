#include "engine/judge/tones/noise_floor.h"

#include <array>
#include <cmath>
#include <limits>
#include <numeric>

#include "engine/judge/tones/median.h"

namespace starsieve::tones {
namespace {

constexpr int kPicks = 63;          // for a rough median
constexpr int kPassbandReach = 32;  // bins; the loudest tone raises ten to either side
constexpr int kGainReach = 4;       // rows
constexpr int kWidestBand = 64;     // bins
constexpr int kTileRows = 16;
constexpr float kBurstLevel = 4;
// Means leave out the cells above so many rough means, which lowers that of noise to this.
constexpr float kOutlier = 8;
constexpr float kMeanWithoutOutliers = 0.99732F;
// Under this share of the usual noise there is only leakage or rounding.
constexpr float kEmptyShare = 1e-5F;
// Tones are taken out to about 100 dB, so noise is taken to be no fainter than this share of them.
constexpr double kLeastShareOfPower = 1e-6;

float inverse_or_zero(float value) { return value > 0 ? 1 / value : 0; }

// An odd stride, so that the picks do not fall in step with a comb.
int stride_of_picks(int count) { return count / kPicks | 1; }

// In eight running sums, so that it vectorises and yet has one order on every host.
float total_of(const std::vector<float>& values) {
  std::array<float, 8> sums{};
  for (std::size_t first = 0; first < values.size(); first += sums.size()) {
    for (std::size_t lane = 0; lane < sums.size(); ++lane) sums[lane] += values[first + lane];
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

struct Loudness {
  std::vector<int> live_rows;
  float least_noise = 0;
};

Loudness loudness_of(const Stft& stft) {
  std::vector<float> totals(stft.rows());
  std::vector<float> powers(stft.block());
  for (int row = 0; row < stft.rows(); ++row) {
    std::transform(stft.row(row), stft.row(row) + stft.block(), powers.begin(), power_of);
    totals[row] = total_of(powers);
  }
  const double usual = std::accumulate(totals.begin(), totals.end(), 0.0) / stft.rows();
  Loudness loudness;
  loudness.least_noise = std::max(static_cast<float>(kLeastShareOfPower * usual / stft.block()),
                                  1e6F * std::numeric_limits<float>::min());
  for (int row = 0; row < stft.rows(); ++row) {
    if (totals[row] > kEmptyShare * kLeastShareOfPower * usual) loudness.live_rows.push_back(row);
  }
  return loudness;
}

std::vector<float> rough_passband(const Stft& stft, const std::vector<int>& live_rows) {
  std::vector<float> levels(stft.block());
  std::vector<float> picks;
  const int stride = stride_of_picks(static_cast<int>(live_rows.size()));
  for (int bin = 0; bin < stft.block(); ++bin) {
    picks.clear();
    for (std::size_t i = 0; i < live_rows.size(); i += stride) {
      picks.push_back(power_of(stft.at(live_rows[i], bin)));
    }
    levels[bin] = median_of(picks) / kMedianOfNoise;
  }
  return levels;
}

// A cell holds what lies up to two bins away. Beside a cliff in the passband, the louder side would
// be raised by the weights of the quieter, and stand out as a tone.
std::vector<float> with_cliffs_widened(const std::vector<float>& weights) {
  constexpr float kSteepest = 1.1F;  // from one bin to the next
  std::vector<float> widened = weights;
  for (std::size_t bin = 0; bin < weights.size(); ++bin) {
    for (const int offset : {-2, -1, 1, 2}) {
      const float beside = weights[(bin + offset) & (weights.size() - 1)];
      const float most = beside * (offset % 2 == 0 ? kSteepest * kSteepest : kSteepest);
      if (beside > 0) widened[bin] = std::min(widened[bin], most);
    }
  }
  return widened;
}

// Of a passband's levels, with the tones smoothed away. Only the `known` bins count, and each of
// the others gets the weight of the next.
std::vector<float> weights_of(const std::vector<float>& levels, const std::vector<int>& known,
                              float least_noise) {
  std::vector<float> smooth(known.size());
  std::ranges::transform(known, smooth.begin(), [&](int bin) { return levels[bin]; });
  smooth = running_median(smooth, std::min(kPassbandReach, static_cast<int>(known.size()) / 4));
  std::vector<float> sorted = smooth;
  const float empty = kEmptyShare * median_of(sorted);
  std::vector<float> weights(levels.size());
  for (int bin = 0; bin < std::ssize(weights); ++bin) {
    const float level =
        smooth[(std::ranges::lower_bound(known, bin) - known.begin()) % known.size()];
    weights[bin] = level < empty ? 0 : 1 / std::max(level, least_noise);
  }
  return weights;
}

// Those that tones have left alone for half of the time.
std::vector<int> known_bins(const Stft& stft, std::span<const std::uint8_t> taken) {
  std::vector<int> counts(stft.block());
  for (std::size_t first = 0; first < taken.size(); first += counts.size()) {
    for (std::size_t bin = 0; bin < counts.size(); ++bin) counts[bin] += taken[first + bin];
  }
  std::vector<int> known;
  for (int bin = 0; bin < stft.block(); ++bin) {
    if (2 * counts[bin] <= stft.rows()) known.push_back(bin);
  }
  return known;
}

// Adds up the cells of each bin, in units of their row's gain.
class PassbandMeter {
 public:
  explicit PassbandMeter(std::vector<float> rough_weights)
      : weights_(std::move(rough_weights)),
        powers_(weights_.size()),
        kept_(weights_.size()),
        sums_(weights_.size()),
        counts_(weights_.size()) {}

  // Returns the row's gain.
  float add(const Sample* cells, const std::uint8_t* taken) {
    const auto bins = static_cast<int>(weights_.size());
    for (int bin = 0; bin < bins; ++bin) powers_[bin] = power_of(cells[bin]) * weights_[bin];
    picks_.clear();
    for (int bin = 0; bin < bins; bin += stride_of_picks(bins)) {
      if (weights_[bin] > 0 && taken[bin] == 0) picks_.push_back(powers_[bin]);
    }
    const float limit = kOutlier * median_of(picks_) / kMedianOfNoise;
    for (int bin = 0; bin < bins; ++bin) {
      const bool is_low = powers_[bin] < limit;
      const bool has_weight = weights_[bin] > 0;
      const bool is_free = taken[bin] == 0;
      kept_[bin] =
          static_cast<float>(is_low & has_weight & is_free);  // no branch, so it vectorises
      powers_[bin] *= kept_[bin];
    }
    const float gain = total_of(powers_) / std::max(total_of(kept_), 1.0F) / kMeanWithoutOutliers;
    if (gain < kEmptyShare) return 0;
    const float scale = 1 / (gain * kMeanWithoutOutliers);
    for (int bin = 0; bin < bins; ++bin) {
      sums_[bin] += powers_[bin] * scale;
      counts_[bin] += kept_[bin];
    }
    return gain;
  }

  std::vector<float> levels(float usual_gain) const {
    std::vector<float> levels(weights_.size());
    for (std::size_t bin = 0; bin < levels.size(); ++bin) {
      const float mean = counts_[bin] > 0 ? sums_[bin] / counts_[bin] : kOutlier;
      levels[bin] = usual_gain * mean * inverse_or_zero(weights_[bin]);
    }
    return levels;
  }

 private:
  std::vector<float> weights_;
  std::vector<float> powers_;
  std::vector<float> kept_;
  std::vector<float> sums_;
  std::vector<float> counts_;
  std::vector<float> picks_;
};

}  // namespace

NoiseFloor::NoiseFloor(const Stft& stft)
    : band_(std::min(kWidestBand, stft.block())),
      bands_(stft.block() / band_),
      row_weights_(stft.rows()) {
  Loudness loudness = loudness_of(stft);
  live_rows_ = std::move(loudness.live_rows);
  least_noise_ = loudness.least_noise;
  const std::vector<std::uint8_t> none(static_cast<std::size_t>(stft.rows()) * stft.block());
  measure(stft, none, known_bins(stft, {}));
}

void NoiseFloor::measure_again(const Stft& stft, std::span<const std::uint8_t> taken) {
  constexpr int kLeastKnownOfBins = 8;
  const std::vector<int> known = known_bins(stft, taken);
  if (kLeastKnownOfBins * std::ssize(known) < stft.block()) return measure_lifts(stft);
  measure(stft, taken, known);
}

void NoiseFloor::measure(const Stft& stft, std::span<const std::uint8_t> taken,
                         const std::vector<int>& known) {
  PassbandMeter meter(weights_of(rough_passband(stft, live_rows_), known, least_noise_));
  std::vector<float> gains(stft.rows());
  for (const int row : live_rows_) {
    gains[row] = meter.add(stft.row(row), &taken[static_cast<std::size_t>(row) * stft.block()]);
  }
  std::vector<float> measured = gains;
  std::erase(measured, 0.0F);
  // A tone with no noise at all beside it is still to be found.
  const bool has_noise = std::ssize(measured) > stft.rows() / kTileRows;
  const float usual_gain = has_noise ? median_of(measured) : 1;
  bin_weights_ = with_cliffs_widened(weights_of(meter.levels(usual_gain), known, least_noise_));

  // A row at the edge of a gap is partly zeros, and what it does hold must not be raised.
  const std::vector<float> nearby = running_median(gains, kGainReach);
  for (const int row : live_rows_) {
    const float gain = gains[row] > 0 ? std::max(gains[row], nearby[row]) / usual_gain : 0;
    row_weights_[row] = has_noise ? inverse_or_zero(gain) : 1;
  }
  measure_lifts(stft);
}

void NoiseFloor::measure_lifts(const Stft& stft) {
  tile_weights_.resize(tile(stft.rows(), 0));
  std::vector<int> quiet_in_tile(bands_);
  for (int first_row = 0; first_row < stft.rows(); first_row += kTileRows) {
    const int end_row = std::min(first_row + kTileRows, stft.rows());
    std::ranges::fill(quiet_in_tile, 0);
    for (int row = first_row; row < end_row; ++row) {
      std::fill_n(&tile_weights_[tile(row, 0)], bands_, row_weights_[row]);
      const Sample* const cells = stft.row(row);
      for (int band_index = 0; band_index < bands_; ++band_index) {
        int quiet = 0;
        for (int bin = band_index * band_; bin < (band_index + 1) * band_; ++bin) {
          quiet += power_of(cells[bin]) * bin_weights_[bin] * row_weights_[row] < 1;
        }
        lift(stft, row, row + 1, band_index, quiet);
        quiet_in_tile[band_index] += quiet;
      }
    }
    for (int band_index = 0; band_index < bands_; ++band_index) {
      lift(stft, first_row, end_row, band_index, quiet_in_tile[band_index]);
    }
  }
}

// A share of 1 - 1/e of the cells of noise are quiet, that is, under its mean. Counting them is
// quick, and no tone is wide enough to sway it much. Neighbouring cells are alike, which adds a
// third to the variance of the count.
void NoiseFloor::lift(const Stft& stft, int first_row, int end_row, int band_index,
                      int quiet_cells) {
  constexpr double kQuiet = 1 - 1 / std::numbers::e;
  constexpr double kDeviations = 5.5;
  const double cells = (end_row - first_row) * band_;
  const double deviation = std::sqrt(cells * kQuiet * (1 - kQuiet) * 4 / 3);
  if (quiet_cells >= cells * kQuiet - kDeviations * deviation) return;

  std::vector<float> powers;
  for (int row = first_row; row < end_row; ++row) {
    for (int bin = band_index * band_; bin < (band_index + 1) * band_; ++bin) {
      powers.push_back(power_of(stft.at(row, bin)) * bin_weights_[bin] * row_weights_[row]);
    }
  }
  const float level = std::max(median_of(powers) / kMedianOfNoise, 1.0F);
  // The edge of a burst may fill too little of the next band to show there.
  for (int row = first_row; row < end_row; ++row) {
    for (const int beside : {-1, 0, 1}) {
      float& weight = tile_weights_[tile(row, (band_index + beside) & (bands_ - 1))];
      weight = std::min(weight, row_weights_[row] / level);
    }
  }
}

void NoiseFloor::weights(int row, float* out) const {
  for (int band_index = 0; band_index < bands_; ++band_index) {
    const float weight = tile_weights_[tile(row, band_index)];
    for (int bin = band_index * band_; bin < (band_index + 1) * band_; ++bin) {
      out[bin] = weight * bin_weights_[bin];
    }
  }
}

// Overlapping cells count for half, and a median is a little worse than a mean.
double NoiseFloor::error() const {
  const auto bins = std::min<std::size_t>(2 * kPassbandReach, bin_weights_.size() / 2);
  return 2.5 / std::sqrt(std::max<std::size_t>(live_rows_.size(), 1) * bins);
}

// A lift that is small beside the tone does not matter to it, and may be its own doing.
float NoiseFloor::noise_beside(int row, int bin, double power) const {
  constexpr double kShareThatMatters = 0.02;
  const float lifted = weight(row, bin);
  if (lifted == 0) return 0;
  const float usual = usual_weight(bin);
  return 1 / (usual > kShareThatMatters * power * lifted ? lifted : usual);
}

bool NoiseFloor::is_burst(int row, int band_index) const {
  return !is_empty_row(row) && tile_weights_[tile(row, band_index)] < 1 / kBurstLevel;
}

}  // namespace starsieve::tones
