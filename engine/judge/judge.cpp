#include "engine/judge/judge.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <tuple>

#include "engine/base/stopwatch.h"
#include "engine/screen/candidates.h"

namespace starsieve {
namespace {

// Within a step come the spectra, then the Gaussians of every series, then the segments.
auto place_in_search(std::uint32_t step, Kind kind, std::uint32_t row) {
  const int phase = is_found_in_spectra(kind) ? 0 : kind == Kind::gaussian ? 1 : 2;
  return std::tuple(step, phase, row);
}

auto place_in_search(const Detection& detection) {
  return place_in_search(detection.step, detection.signal.kind, detection.row);
}

// Whether the row matters only if it holds a best.
bool can_wait(const Candidate& candidate, const SearchState& state) {
  const bool may_raise_gate = candidate.id.kind == Kind::gaussian && !state.gaussian_fitted;
  return !candidate.may_report && !may_raise_gate && candidate.id.row != kEveryRow;
}

void append_moved(std::vector<Detection>& to, std::vector<Detection>& from) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
  from = {};
}

}  // namespace

Judge::Judge(const SearchInput& input, ThreadPool& pool, const RunControl& control,
             SearchStats& stats)
    : plan_(input.plan), pool_(pool), stats_(stats), workers_(pool.size(), {input, control}) {}

JudgedBatch Judge::judge(const Batch& batch, std::vector<Candidate> candidates,
                         const SearchState& state) {
  refuse_impossible(plan_, batch, candidates);
  foci_ = FoldFoci(candidates);
  sort_and_merge(candidates);
  pass_probes(batch, candidates, state);
  const ScopeTimer timer(stats_.judge_seconds);
  stats_.nominated += count_rows(plan_, candidates);

  std::vector<Candidate> certain;
  PerKind<std::vector<Candidate>> contenders;
  for (const Candidate& candidate : candidates) {
    (can_wait(candidate, state) ? contenders[candidate.id.kind] : certain).push_back(candidate);
  }

  SearchState known = state;
  std::vector<Detection> detections;
  if (judge_all(certain, known, detections)) {
    for (const Kind kind : kKinds) {
      judge_contenders(kind, std::move(contenders[kind]), known, detections);
    }
  }
  std::stable_sort(detections.begin(), detections.end(), [](const auto& a, const auto& b) {
    return place_in_search(a) < place_in_search(b);
  });
  return {std::move(detections), known.gaussian_fitted};
}

// Rows that are nominated only as probes are then taken out of the candidates.
void Judge::pass_probes(const Batch& batch, std::vector<Candidate>& candidates,
                        const SearchState& state) {
  const ScopeTimer timer(stats_.probe_seconds);
  const auto find = [&](const RowId& id) {
    const auto at = std::lower_bound(candidates.begin(), candidates.end(), id,
                                     [](const Candidate& c, const RowId& i) { return c.id < i; });
    if (at == candidates.end() || at->id != id) {
      throw ScreenFailure(ScreenFailure::Cause::miscalculating,
                          fmt::format("it found nothing in a {} probe (row {} of step {})",
                                      name_of(id.kind), id.row, id.step));
    }
    return at;
  };
  std::vector<Candidate> probes;
  for (const RowId& id : batch.probes) probes.push_back(*find(id));
  stats_.probes += probes.size();

  for (const std::span<const Candidate> of_step : split_by_step(probes)) {
    StepFindings findings(plan_, of_step.front().id.step, state);
    workers_.front().probe(of_step, findings);
  }
  for (const Candidate& probe : probes) {
    if (can_wait(probe, state) && probe.ceiling == kNoScore) candidates.erase(find(probe.id));
  }
}

// Returns false if the search is sure to overflow, which makes the rest of the batch idle.
bool Judge::judge_all(std::span<const Candidate> candidates, SearchState& state,
                      std::vector<Detection>& detections) {
  const std::vector<std::span<const Candidate>> steps = split_by_step(candidates);
  const std::uint64_t room = plan_.header.analysis.max_signals - state.reported_total();
  std::vector<std::vector<Detection>> found(steps.size());
  std::mutex mutex;
  std::uint64_t reported = 0;
  std::size_t latest = 0;  // of the steps that make up `reported`

  const auto judge_step = [&](std::size_t index, std::size_t worker) {
    {
      const std::lock_guard lock(mutex);
      if (reported >= room && index > latest) return false;
    }
    StepFindings findings(plan_, steps[index].front().id.step, state);
    workers_[worker].judge(steps[index], foci_, findings);
    found[index] = std::move(findings.detections);
    const std::lock_guard lock(mutex);
    if (reported < room) latest = std::max(latest, index);
    reported += findings.reported();
    stats_.judged += count_rows(plan_, steps[index]);
    return findings.gaussian_fitted;
  };

  // Until the first fit, each step with Gaussians changes the rules for those after it.
  const auto has_gaussians = [](std::span<const Candidate> step) {
    return std::any_of(step.begin(), step.end(),
                       [](const Candidate& c) { return c.id.kind == Kind::gaussian; });
  };
  std::vector<std::size_t> independent;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    if (!state.gaussian_fitted && has_gaussians(steps[index])) {
      state.gaussian_fitted = judge_step(index, 0);
    } else {
      independent.push_back(index);
    }
  }
  pool_.for_each(independent.size(),
                 [&](std::size_t i, std::size_t worker) { judge_step(independent[i], worker); });

  for (std::vector<Detection>& of_step : found) append_moved(detections, of_step);
  return reported < room;
}

// Highest ceiling first, in rounds that double, until the rest are beaten.
void Judge::judge_contenders(Kind kind, std::vector<Candidate> contenders, SearchState& state,
                             std::vector<Detection>& detections) {
  // Once a Gaussian is reported, unreported fits no longer compete.
  auto closing = place_in_search(kEveryRow, kind, 0);
  if (kind == Kind::gaussian) {
    if (state.reported[kind] > 0) return;
    for (const Detection& detection : detections) {
      if (detection.signal.kind != kind || !detection.reported) continue;
      closing = std::min(closing, place_in_search(detection));
    }
  }
  std::erase_if(contenders, [&](const Candidate& candidate) {
    return place_in_search(candidate.id.step, kind, candidate.id.row) > closing;
  });
  std::sort(contenders.begin(), contenders.end(),
            [](const Candidate& a, const Candidate& b) { return a.ceiling < b.ceiling; });

  float best = score_to_beat(plan_, state, kind);
  std::size_t seen = 0;
  for (std::size_t round_size = 1; !contenders.empty(); round_size *= 2) {
    for (; seen < detections.size(); ++seen) {
      const Detection& detection = detections[seen];
      const bool competes = detection.reported || place_in_search(detection) < closing;
      if (detection.signal.kind == kind && competes) best = std::max(best, detection.score);
    }
    std::vector<Candidate> round;
    while (round.size() < round_size && !contenders.empty() && contenders.back().ceiling >= best) {
      round.push_back(contenders.back());
      contenders.pop_back();
    }
    if (round.empty()) return;
    sort_and_merge(round);
    judge_all(round, state, detections);
  }
}

}  // namespace starsieve
