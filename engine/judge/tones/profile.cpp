#include "engine/judge/tones/profile.h"

#include <algorithm>
#include <cmath>

#include "engine/base/median.h"

namespace starsieve::tones {
namespace {

constexpr int kMainLobe = 2;  // bins to either side
constexpr double kClearOfNoise = 2;
// Overlapping windows make neighbouring cells alike, which raises the variance of their sum.
constexpr double kLikeness = 1.6;

}  // namespace

Profile::Profile(const Baseband& baseband, Interval on, int length, const Fft& fft)
    : baseband_(baseband),
      first_row_(baseband.sample_at(on.begin) / (length / 2)),
      end_row_((baseband.sample_at(on.end) + length / 2 - 1) / (length / 2) + 1),
      reach_(static_cast<int>(baseband.reach() / baseband.sample_rate() * length)),
      powers_(static_cast<std::size_t>(rows()) * (2 * reach_ + 1)) {
  const double share = 1.0 / baseband.polarisations();
  for (int polarisation = 0; polarisation < baseband.polarisations(); ++polarisation) {
    const Stft& stft = stfts_.emplace_back(fft, length, baseband.samples(polarisation));
    auto next = powers_.begin();
    for (int row = first_row_; row < end_row_; ++row) {
      const double weight =
          baseband.weight(polarisation, (row - 1) * stft.hop(), (row + 1) * stft.hop());
      for (int bin = -reach_; bin <= reach_; ++bin) {
        *next++ += share * (weight > 0 ? weight * power_of(stft.at(row, bin)) : 1);
      }
    }
  }
  const bool steady = is_steady();
  lowest_ = steady ? edge_of_steady(-1) : edge(-1);
  highest_ = steady ? edge_of_steady(1) : edge(1);
  find_invaders();
}

double Profile::excess(int row, int lowest, int highest) const {
  double total = 0;
  for (int bin = std::max(lowest, -reach_); bin <= std::min(highest, reach_); ++bin) {
    total += power(row, bin) - 1;
  }
  return total;
}

// A tone that is in the band only briefly is taken out after a fainter one that lasts. It shows as
// a run of loud rows, and so does the tone's own flare. But to get into the strip it has to pass
// through the flanks, and leaves as much there.
void Profile::find_invaders() {
  constexpr double kOverUsual = 1.5;
  constexpr double kDeviations = 6;
  const int bins = highest_ - lowest_ + 1;
  std::vector<double> totals;
  for (int row = first_row_; row < end_row_; ++row)
    totals.push_back(excess(row, lowest_, highest_));
  std::vector<double> sorted = totals;
  const double usual = std::max(median_of(sorted), 0.0);
  const double bar = kOverUsual * usual + kDeviations * std::sqrt(kLikeness * (bins + 2 * usual));

  invaded_.assign(rows(), false);
  for (int first = 0; first < rows(); ++first) {
    double inside = 0;
    int end = first;
    for (; end < rows() && totals[end] > bar; ++end) inside += totals[end] - usual;
    if (end == first) continue;
    double beside = 0;
    for (int row = std::max(2 * first - end, 0); row < std::min(2 * end - first, rows()); ++row) {
      beside += excess(first_row_ + row, lowest_ - bins, lowest_ - 1) +
                excess(first_row_ + row, highest_ + 1, highest_ + bins);
    }
    if (2 * beside > inside) {
      std::fill(invaded_.begin() + std::max(first - 1, 0),
                invaded_.begin() + std::min(end + 1, rows()), true);
    }
    first = end;
  }
  if (2 * std::ranges::count(invaded_, true) > rows()) invaded_.assign(rows(), false);
}

bool Profile::is_invaded(Interval during) const {
  for (int row = first_row_; row < end_row_; ++row) {
    const double time = baseband_.time_of(row * stfts_[0].hop());
    if (invaded_[row - first_row_] && time >= during.begin && time <= during.end) return true;
  }
  return false;
}

bool Profile::is_steady() const {
  constexpr double kLoud = 50;
  constexpr double kMostFading = 4;
  const int lobe = std::min(kMainLobe, reach_);
  std::vector<double> totals(rows());
  for (int row = first_row_; row < end_row_; ++row) {
    for (int bin = -lobe; bin <= lobe; ++bin) totals[row - first_row_] += power(row, bin);
  }
  std::ranges::sort(totals);
  const double low = totals[rows() / 4];
  return low > kLoud && kMostFading * low > totals[rows() * 3 / 4];
}

// What belongs to a steady tone is there most of the time. Tones that cross it are not, however
// many and loud they are.
int Profile::edge_of_steady(int direction) const {
  constexpr int kGapBins = 5;
  int last = std::min(kMainLobe, reach_);
  for (int bin = last; bin <= std::min(reach_, last + kGapBins); ++bin) {
    int loud_rows = 0;
    for (int row = first_row_; row < end_row_; ++row)
      loud_rows += power(row, direction * bin) > kClearOfNoise;
    if (4 * loud_rows > 3 * rows()) last = std::min(bin + 2, reach_);
  }
  return direction * last;
}

// Goes outward for as long as the bins hold more than noise. Powers are capped, so that a tone
// which only crosses the strip counts for little, and a gap keeps a neighbour out.
int Profile::edge(int direction) const {
  constexpr double kCap = 4;
  constexpr double kLeastExcess = 0.15;
  constexpr double kGapBins = 5;
  const double least = std::max(kLeastExcess, 2 / std::sqrt(rows() * baseband_.polarisations()));
  int last = std::min(kMainLobe, reach_);
  double since_last = 0;
  for (int bin = last + 1; bin <= reach_ && since_last > -kGapBins * least; ++bin) {
    for (int row = first_row_; row < end_row_; ++row) {
      since_last += std::min(power(row, direction * bin), kCap) / rows();
    }
    since_last -= 1 + least;
    if (since_last <= 0) continue;
    last = std::min(bin + 1, reach_);
    since_last = 0;
  }
  return direction * last;
}

Interval Profile::extent() const {
  return {(lowest_ - 0.5) * bin_hertz(), (highest_ + 0.5) * bin_hertz()};
}

double Profile::energy() const {
  double total = 0;
  int clear = 0;
  for (int row = first_row_; row < end_row_; ++row) {
    if (invaded_[row - first_row_]) continue;
    total += excess(row, lowest_, highest_);
    ++clear;
  }
  return total * rows() / clear / 2 * baseband_.polarisations();
}

double Profile::energy_noise() const {
  return kLikeness * rows() * (highest_ - lowest_ + 1) * baseband_.polarisations() / 4;
}

std::vector<Piece::Point> Profile::points() const {
  constexpr double kWindowSpread = 0.3;  // bins², of a clean tone
  std::vector<Piece::Point> points;
  for (int row = first_row_; row < end_row_; ++row) {
    double total = 0;
    double first = 0;
    double second = 0;
    for (int bin = lowest_; bin <= highest_; ++bin) {
      const double weight = std::max(power(row, bin) - kClearOfNoise, 0.0);
      total += weight;
      first += weight * bin;
      second += weight * bin * bin;
    }
    if (total == 0 || invaded_[row - first_row_]) continue;
    const double mean = first / total;
    const double time = baseband_.time_of(row * stfts_[0].hop());
    const double spread = std::max(second / total - mean * mean - kWindowSpread, 0.0);
    points.push_back({time, baseband_.line().at(time) + mean * bin_hertz(), total,
                      spread * bin_hertz() * bin_hertz()});
  }
  return points;
}

void Profile::subtract(Plane& plane) const {
  for (int polarisation = 0; polarisation < baseband_.polarisations(); ++polarisation) {
    const Stft& stft = stfts_[polarisation];
    std::vector<Sample> part(baseband_.size());
    stft.invert(part, [&](int row, float* weights) {
      std::fill_n(weights, stft.block(), 0);
      if (row < first_row_ || row >= end_row_) return;
      for (int bin = lowest_; bin <= highest_; ++bin) weights[bin & (stft.block() - 1)] = 1;
    });
    baseband_.subtract(plane, polarisation, std::move(part));
  }
}

}  // namespace starsieve::tones
