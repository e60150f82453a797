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

// Of a passband's levels, with the tones smoothed away.
std::vector<float> weights_of(const std::vector<float>& levels, float least_noise) {
  const int reach = std::min(kPassbandReach, static_cast<int>(levels.size()) / 4);
  std::vector<float> weights = running_median(levels, reach);
  std::vector<float> sorted = weights;
  const float empty = kEmptyShare * median_of(sorted);
  for (float& value : weights) value = value < empty ? 0 : 1 / std::max(value, least_noise);
  return weights;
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
  float add(const Sample* cells) {
    const auto bins = static_cast<int>(weights_.size());
    for (int bin = 0; bin < bins; ++bin) powers_[bin] = power_of(cells[bin]) * weights_[bin];
    picks_.clear();
    for (int bin = 0; bin < bins; bin += stride_of_picks(bins)) {
      if (weights_[bin] > 0) picks_.push_back(powers_[bin]);
    }
    const float limit = kOutlier * median_of(picks_) / kMedianOfNoise;
    for (int bin = 0; bin < bins; ++bin) {
      kept_[bin] = static_cast<float>((powers_[bin] < limit) & (weights_[bin] > 0));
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

  std::vector<float> levels() const {
    std::vector<float> levels(weights_.size());
    for (std::size_t bin = 0; bin < levels.size(); ++bin) {
      const float mean = counts_[bin] > 0 ? sums_[bin] / counts_[bin] : kOutlier;
      levels[bin] = mean * inverse_or_zero(weights_[bin]);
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
  const auto [live_rows, least_noise] = loudness_of(stft);
  PassbandMeter meter(weights_of(rough_passband(stft, live_rows), least_noise));
  std::vector<float> gains(stft.rows());
  for (const int row : live_rows) gains[row] = meter.add(stft.row(row));
  bin_weights_ = weights_of(meter.levels(), least_noise);

  // A row at the edge of a gap is partly zeros, and what it does hold must not be raised.
  const std::vector<float> usual = running_median(gains, kGainReach);
  for (const int row : live_rows) {
    row_weights_[row] = gains[row] > 0 ? 1 / std::max(gains[row], usual[row]) : 0;
  }
  // A tone with no noise at all beside it is still to be found.
  if (std::ranges::count_if(gains, [](float gain) { return gain > 0; }) < stft.rows() / kTileRows) {
    for (const int row : live_rows) row_weights_[row] = 1;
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

bool NoiseFloor::is_burst(int row, int band_index) const {
  return !is_empty_row(row) && tile_weights_[tile(row, band_index)] < 1 / kBurstLevel;
}

}  // namespace starsieve::tones
