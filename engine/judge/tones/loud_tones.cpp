#include "engine/judge/tones/loud_tones.h"

#include <bit>
#include <cmath>
#include <cstdint>

#include "engine/base/phasor.h"
#include "engine/judge/tones/follow.h"
#include "engine/judge/tones/taylor_tree.h"
#include "engine/judge/tones/time_on.h"

namespace starsieve::tones {
namespace {

// Above 4, a power counts by about twice its binary logarithm. A lasting tone then outranks the
// tracks that merely cross a louder one, and yet the loudest comes first.
float compressed(float power) {
  constexpr float kKnee = 4;
  const auto octaves = std::bit_cast<std::int32_t>(power) - std::bit_cast<std::int32_t>(kKnee);
  return std::min(power, kKnee) + static_cast<float>(std::max(octaves, 0)) * 0x1p-22F;
}

struct Track {
  int start = 0;  // bin
  int slope = 0;  // bins, from the first row to the last of the tree
  float excess = 0;
};

// The plane's compressed powers, with a few of its rows added into each.
class Image {
 public:
  explicit Image(const Plane& plane)
      : plane_(plane),
        merged_((plane.rows() - 2) / kMostRows + 1),
        rows_((plane.rows() - 1) / merged_),
        span_(std::max(static_cast<int>(std::bit_ceil(static_cast<unsigned>(rows_))) - 1, 1)),
        values_(static_cast<std::size_t>(rows_) * plane.block) {
    std::vector<float> powers(plane.block);
    for (int row = 0; row < rows_ * merged_; ++row) {
      plane.powers(row, powers);
      float* const values = &at(row / merged_, 0);
      for (int bin = 0; bin < plane.block; ++bin) values[bin] += compressed(powers[bin]);
    }
  }

  // So far out in the tail of a Gamma distribution that noise never leads to a tone.
  float threshold() const {
    constexpr double kDeviations = 7.5;
    constexpr double kLikeness = 1.15;  // of overlapping rows
    const double variance = kLikeness / static_cast<double>(plane_.polarisations.size());
    return static_cast<float>(kDeviations * std::sqrt(variance * rows_ * merged_) +
                              kDeviations * kDeviations * variance / 3);
  }

  // Those over the threshold and over their neighbours, highest first.
  std::vector<Track> high_tracks() const {
    constexpr double kMostShears = 8;
    const double bins_a_row = plane_.max_drift * row_seconds() / plane_.bin_hertz();
    const auto shears = static_cast<int>(std::clamp(std::ceil(bins_a_row), 1.0, kMostShears));
    const int bins = plane_.block;
    const auto [sums, slopes] =
        TaylorTree<float>(values_, bins).highest(0, bins, -shears, 2 * shears);
    std::vector<Track> tracks;
    for (int bin = 0; bin < bins; ++bin) {
      const float excess = sums[bin] - static_cast<float>(rows_ * merged_);
      if (excess < threshold() || sums[bin] < sums[(bin + 1) % bins] ||
          sums[bin] < sums[(bin + bins - 1) % bins]) {
        continue;
      }
      // Each shear moves a track one bin less far than the tree has rows.
      const auto shear = static_cast<int>(std::floor(slopes[bin] / (span_ + 1.0)));
      tracks.push_back({bin, slopes[bin] - shear, excess});
    }
    std::ranges::stable_sort(tracks, std::greater(), &Track::excess);
    return tracks;
  }

  // As the image is now.
  Track measured(int start, int slope) const {
    float excess = 0;
    for (int row = 0; row < rows_; ++row) {
      excess += at(row, bin_of({start, slope}, row)) - static_cast<float>(merged_);
    }
    return {start, slope, excess};
  }

  // A track may only lean on a tone that a louder one hid from the tree.
  Track climbed(Track track) const {
    for (Track from; track.excess != from.excess;) {
      from = track;
      for (const int sign : {-1, 1}) {
        for (const auto& [start, slope] : {std::pair(0, 1), {1, 0}, {1, -1}, {1, -2}}) {
          const Track next = measured(from.start + sign * start, from.slope + sign * slope);
          if (next.excess > track.excess) track = next;
        }
      }
    }
    return track;
  }

  Lead lead_for(const Track& track, const TonePlan& plan) const {
    constexpr double kReachBins = 1.25;
    constexpr int kMostBlocks = 8;  // in a spectrum, so that a tone which wanders stays narrow
    std::vector<double> values(rows_);
    for (int row = 0; row < rows_; ++row) values[row] = at(row, bin_of(track, row));
    const IndexRange on = time_on(values, merged_);

    Lead lead;
    lead.line.drift = track.slope * plane_.bin_hertz() / (span_ * row_seconds());
    lead.line.start = track.start * plane_.bin_hertz() -
                      lead.line.drift * (merged_ - 1) * plane_.row_seconds() / 2;
    const auto time_before = [&](int row) { return (row * merged_ - 0.5) * plane_.row_seconds(); };
    lead.on = {on.first == 0 ? 0 : time_before(on.first),
               on.end == rows_ ? plane_.seconds : time_before(on.end)};
    lead.reach = kReachBins * plane_.bin_hertz();
    lead.length = std::min(plan.length, kMostBlocks * plane_.block);
    while (lead.length > plane_.block &&
           kFewestSpectra * lead.length > lead.on.length() * plane_.sample_rate) {
      lead.length /= 2;
    }
    for (int row = on.first; row < on.end; ++row) {
      lead.power += plane_.power(row * merged_, bin_of(track, row)) / static_cast<float>(on.size());
    }
    return lead;
  }

  // After the piece has been taken out.
  void refresh(const Piece& piece) {
    constexpr int kLeakBins = 10;
    const int reach = static_cast<int>(piece.half_width / plane_.bin_hertz()) + kLeakBins;
    for (int row = 0; row < rows_; ++row) {
      const auto middle = static_cast<int>(
          nearest_integer(piece.line.at(row * row_seconds()) / plane_.bin_hertz()));
      for (int bin = middle - reach; bin <= middle + reach; ++bin) {
        float value = 0;
        for (int i = 0; i < merged_; ++i) value += compressed(plane_.power(row * merged_ + i, bin));
        at(row, bin) = value;
      }
    }
  }

 private:
  static constexpr int kMostRows = 512;

  double row_seconds() const { return merged_ * plane_.row_seconds(); }
  int bin_of(const Track& track, int row) const {
    return track.start + static_cast<int>(nearest_integer(1.0 * track.slope * row / span_));
  }
  std::size_t place(int row, int bin) const {
    return static_cast<std::size_t>(row) * plane_.block + (bin & (plane_.block - 1));
  }
  float& at(int row, int bin) { return values_[place(row, bin)]; }
  float at(int row, int bin) const { return values_[place(row, bin)]; }

  const Plane& plane_;
  int merged_;
  int rows_;
  int span_;
  std::vector<float> values_;
};

// A comb of carriers raises the floor, and so looks fainter than it is until it is out.
void measure_against_new_floors(Plane& plane, std::vector<Piece>& pieces) {
  plane.measure_floors_again();
  for (Piece& piece : pieces) {
    const double weight = plane.usual_weight(piece.line, piece.on, piece.power);
    if (weight == 0 || piece.weight == 0) continue;
    piece.energy *= weight / piece.weight;
    piece.hidden *= weight / piece.weight;
    piece.weight = weight;
  }
}

}  // namespace

LoudTones take_out_loud_tones(Plane& plane, const TonePlan& plan, const RunControl& control) {
  constexpr int kMostRounds = 12;
  LoudTones found;
  int tries = 2 * plan.most_tones;
  for (int round = 0; round < kMostRounds && !found.crowded; ++round) {
    const std::size_t before = found.pieces.size();
    Image image(plane);
    for (const Track& listed : image.high_tracks()) {
      control.pass();
      // What has lost half its height owed it to a tone that is now out. If it is a tone too, the
      // next round will find it.
      const Track track = image.measured(listed.start, listed.slope);
      if (track.excess < listed.excess / 2) continue;
      const Track top = image.climbed(track);
      if (top.excess < image.threshold()) continue;
      found.crowded = std::ssize(found.pieces) == plan.most_tones || tries-- == 0;
      if (found.crowded) break;
      if (auto piece = take_out(plane, image.lead_for(top, plan), plan.threshold - plan.shape())) {
        image.refresh(*piece);
        found.pieces.push_back(std::move(*piece));
      }
    }
    if (found.pieces.size() == before) break;
    measure_against_new_floors(plane, found.pieces);
  }
  return found;
}

}  // namespace starsieve::tones
