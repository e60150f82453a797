// Measures the cells that a tone screen nominates, and keeps the highest tracks. What it keeps does
// not depend on the screen, or on how the rates were cut into batches.
#pragma once

#include <vector>

#include "engine/judge/search_stats.h"
#include "engine/judge/tones/track_sums.h"

namespace starsieve::tones {

class PeakJudge {
 public:
  // The arguments outlive it.
  PeakJudge(const ToneInput& input, const Fft& fft, ThreadPool& pool, const RunControl& control,
            SearchStats& stats);

  // What a sum has to reach to join `peaks`: as one over the threshold, or else as the highest.
  float bar(const std::vector<TrackSum>& peaks) const;
  // Whether some over the threshold may have been left out.
  bool is_full(const std::vector<TrackSum>& peaks) const { return peaks.size() >= most_peaks_; }

  // Throws ScreenFailure if the screen miscalculates.
  void judge(const ToneBatch& batch, std::vector<ToneCandidate> candidates,
             std::vector<TrackSum>& peaks);

 private:
  void check_batch(const ToneBatch& batch, const std::vector<ToneCandidate>& candidates) const;
  void keep(const std::vector<TrackSum>& tracks, std::vector<TrackSum>& peaks) const;

  const TonePlan& plan_;
  SearchStats& stats_;
  TrackSums sums_;
  std::size_t most_peaks_;
  float least_best_;
};

}  // namespace starsieve::tones
