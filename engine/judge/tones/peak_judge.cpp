#include "engine/judge/tones/peak_judge.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace starsieve::tones {
namespace {

// A tone just too faint for the first pass lifts about so many cells over the threshold.
constexpr int kPeaksATone = 8;
// Noise gives about so many sums from which the best is chosen, so that there always is one.
constexpr double kContendersForBest = 200;

[[noreturn]] void miscalculated(const std::string& what) {
  throw ScreenFailure(ScreenFailure::Cause::miscalculating, "the tone screen " + what);
}

void check_estimate(const ToneCandidate& candidate, const TrackSum& track) {
  constexpr double kShare = 0.02;
  constexpr double kLeast = 0.05;  // for a cell that is all but empty
  const bool wrong = candidate.estimate != kNoEstimate &&
                     !(std::abs(candidate.estimate - track.sum) <= kShare * track.sum + kLeast);
  if (!wrong && track.sum <= candidate.ceiling) return;
  miscalculated(fmt::format("gave {} for a sum of {}, in cell {} of rate {}",
                            wrong ? candidate.estimate : candidate.ceiling, track.sum,
                            candidate.cell, track.rate));
}

bool is_probe(const ToneBatch& batch, const ToneCandidate& candidate) {
  return candidate.place + 1 == batch.end_place &&
         std::ranges::find(batch.probes, candidate.cell) != batch.probes.end();
}

}  // namespace

PeakJudge::PeakJudge(const ToneInput& input, const Fft& fft, ThreadPool& pool,
                     const RunControl& control, SearchStats& stats)
    : plan_(input.plan),
      stats_(stats),
      sums_(input, fft, pool, control),
      most_peaks_(static_cast<std::size_t>(kPeaksATone) * plan_.most_tones),
      least_best_(
          static_cast<float>(std::min(plan_.threshold_for(kContendersForBest), plan_.threshold))) {}

float PeakJudge::bar(const std::vector<TrackSum>& peaks) const {
  if (peaks.empty()) return least_best_;
  if (is_full(peaks)) return peaks.back().sum;
  return std::min(peaks.front().sum, static_cast<float>(plan_.threshold));
}

void PeakJudge::check_batch(const ToneBatch& batch,
                            const std::vector<ToneCandidate>& candidates) const {
  for (const ToneCandidate& candidate : candidates) {
    if (candidate.place < batch.first_place || candidate.place >= batch.end_place ||
        candidate.cell >= static_cast<std::uint32_t>(plan_.cells) ||
        std::isnan(candidate.ceiling)) {
      miscalculated("nominated a cell that it was not given, or with no number");
    }
  }
  for (const std::uint32_t cell : batch.probes) {
    const auto answers = [&](const ToneCandidate& candidate) {
      return is_probe(batch, candidate) && candidate.cell == cell;
    };
    if (std::ranges::none_of(candidates, answers)) miscalculated("left out a probe");
  }
}

void PeakJudge::keep(const std::vector<TrackSum>& tracks, std::vector<TrackSum>& peaks) const {
  const float least = bar(peaks);
  std::ranges::copy_if(tracks, std::back_inserter(peaks),
                       [&](const TrackSum& track) { return track.sum >= least; });
  std::ranges::sort(
      peaks, {}, [](const TrackSum& peak) { return std::tuple(-peak.sum, peak.rate, peak.start); });
  peaks.erase(std::unique(peaks.begin(), peaks.end()), peaks.end());
  while (peaks.size() > most_peaks_ || (peaks.size() > 1 && peaks.back().sum < plan_.threshold)) {
    peaks.pop_back();
  }
}

// A rate costs far more than its cells. The likeliest go first, and raise the bar for the others.
void PeakJudge::judge(const ToneBatch& batch, std::vector<ToneCandidate> candidates,
                      std::vector<TrackSum>& peaks) {
  check_batch(batch, candidates);
  stats_.nominated += candidates.size() - batch.probes.size();
  stats_.probes += batch.probes.size();
  std::ranges::stable_sort(candidates, std::greater(), &ToneCandidate::ceiling);
  std::vector<std::uint32_t> places;
  std::map<std::uint32_t, std::vector<ToneCandidate>> of_place;
  for (const ToneCandidate& candidate : candidates) {
    if (!of_place.contains(candidate.place)) places.push_back(candidate.place);
    of_place[candidate.place].push_back(candidate);
  }

  for (const std::uint32_t place : places) {
    std::vector<ToneCandidate>& open = of_place[place];
    std::erase_if(open, [&](const ToneCandidate& candidate) {
      return candidate.ceiling < bar(peaks) && !is_probe(batch, candidate);
    });
    if (open.empty()) continue;
    std::vector<std::uint32_t> cells(open.size());
    std::ranges::transform(open, cells.begin(), &ToneCandidate::cell);
    const std::vector<TrackSum> tracks = sums_.highest(TonePlan::rate_at(place), cells);
    for (std::size_t index = 0; index < open.size(); ++index) {
      check_estimate(open[index], tracks[index]);
      stats_.judged += !is_probe(batch, open[index]);
    }
    keep(tracks, peaks);
  }
}

}  // namespace starsieve::tones
