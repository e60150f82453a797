#include <algorithm>
#include <limits>

#include "engine/cpu/kernels/float_fold.h"
#include "engine/cpu/series_checks.h"

namespace starsieve::cpu {
namespace {

struct FoldHit {
  int segment;
  int family;
  int p;
  ScoreRange score;
};

class SegmentFolder {
 public:
  SegmentFolder(const Series& series, int segment)
      : plan_(series.shape().folds),
        error_(series.error()),
        values_(series.values() + series.shape().segments.start(segment)) {
    const int length = series.shape().segments.length;
    const float sum = sum_of(values_, length);
    least_mean_ = error_.least_true(sum, length) / static_cast<float>(length);
    most_mean_ = error_.most_true(sum, length) / static_cast<float>(length);
  }

  // Of the period's best depth.
  ScoreRange score(int family_index, int p, Buffer<float>& scratch) const {
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    if (!(least_mean_ > 0)) return {-kInfinity, kInfinity};
    const FoldFamily& family = plan_.families[family_index];
    std::array<float, 32> peaks;
    fold_peaks(values_, family, p, plan_.depths, scratch, peaks.data());
    const double* levels = plan_.levels(family, p);
    ScoreRange best{-kInfinity, -kInfinity};
    for (int depth = 0; depth < plan_.depths; ++depth) {
      const int terms = family.copies << depth;
      const auto scored = [&](float means) {
        return static_cast<float>((means - static_cast<float>(terms)) / (levels[depth] - terms));
      };
      best.low = std::max(best.low, scored(error_.least_true(peaks[depth], terms) / most_mean_));
      best.high = std::max(best.high, scored(error_.most_true(peaks[depth], terms) / least_mean_));
    }
    return best;
  }

 private:
  const FoldPlan& plan_;
  PowerError error_;
  const float* values_;
  float least_mean_;
  float most_mean_;
};

// The periods that may reach the bar, which rises with what they are sure to reach.
std::vector<FoldHit> fold_suspects(const Context& context, const Series& series,
                                   std::span<const FoldSuspect> suspects, Buffer<float>& scratch) {
  float bar = context.nominations.bar(Kind::pulse);
  std::vector<FoldHit> hits;
  for (auto suspect = suspects.begin(); suspect != suspects.end();) {
    const int segment = suspect->segment;
    const SegmentFolder folder(series, segment);
    for (; suspect != suspects.end() && suspect->segment == segment; ++suspect) {
      const FoldFamily& family = series.shape().folds.families[suspect->family];
      for (int p = suspect->lowest_p; p <= suspect->highest_p; ++p) {
        context.control.pass();
        context.load.add(kSecondsAFold + kSecondsAFoldedValue * family.phases(p) * family.copies);
        const ScoreRange score = folder.score(suspect->family, p, scratch);
        if (score.high < bar) continue;
        hits.push_back({segment, suspect->family, p, score});
        bar = std::max(bar, std::min(score.low, 1.F));
      }
    }
  }
  std::erase_if(hits, [&](const FoldHit& hit) { return hit.score.high < bar; });
  return hits;
}

// Hits at nearly the same period share a focus. One for each would take more room than it saves
// time.
std::vector<FoldFocus> foci_of(std::span<const FoldHit> hits) {
  constexpr int kWidestGap = 4;
  std::vector<FoldFocus> foci;
  for (const FoldHit& hit : hits) {
    if (!foci.empty() && foci.back().first_segment == hit.segment &&
        hit.p >= foci.back().highest_p && hit.p <= foci.back().highest_p + kWidestGap) {
      foci.back().highest_p = hit.p;
    } else {
      foci.push_back({hit.segment, hit.segment, hit.p, hit.p});
    }
  }
  return foci;
}

}  // namespace

void check_pulses(const Context& context, Series& series, std::span<const FoldSuspect> suspects,
                  Buffer<float>& scratch) {
  std::vector<FoldHit> hits;
  std::vector<FoldSuspect> left;
  const auto any_hit = [&] {
    hits = fold_suspects(context, series, suspects, scratch);
    left.clear();
    for (const FoldHit& hit : hits) left.push_back({0, hit.segment, hit.family, hit.p, hit.p});
    suspects = left;
    return !hits.empty();
  };
  if (!series.confirms(any_hit)) return;

  ScoreRange best = hits.front().score;
  for (const FoldHit& hit : hits) {
    best = {std::max(best.low, hit.score.low), std::max(best.high, hit.score.high)};
  }
  for (const FoldFocus& focus : foci_of(hits)) {
    context.nominations.offer(series.id(Kind::pulse), best, focus);
  }
}

}  // namespace starsieve::cpu
