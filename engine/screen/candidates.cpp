#include "engine/screen/candidates.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace starsieve {
namespace {

bool is_in_batch(const SearchPlan& plan, const Batch& batch, const RowId& id) {
  if (id.step < batch.first_step || id.step >= batch.end_step) return false;
  const Step& step = plan.schedule.steps[id.step];
  const std::int64_t row = id.row;
  return plan.seeks(step, id.kind) &&
         (id.row == kEveryRow ||
          (row >= LengthPlan::first_row(id.kind) && row < plan.of(step).end_row(id.kind)));
}

void merge_into(Candidate& kept, const Candidate& other) {
  kept.may_report = kept.may_report || other.may_report;
  kept.ceiling = std::max(kept.ceiling, other.ceiling);
  kept.estimate = std::max(kept.estimate, other.estimate);
  kept.focus = {std::min(kept.focus.first_segment, other.focus.first_segment),
                std::max(kept.focus.last_segment, other.focus.last_segment),
                std::min(kept.focus.lowest_p, other.focus.lowest_p),
                std::max(kept.focus.highest_p, other.focus.highest_p)};
}

}  // namespace

void refuse_impossible(const SearchPlan& plan, const Batch& batch,
                       std::span<const Candidate> candidates) {
  for (const Candidate& candidate : candidates) {
    const RowId& id = candidate.id;
    const bool is_nan = std::isnan(candidate.estimate) || std::isnan(candidate.ceiling);
    if (is_nan || !is_in_batch(plan, batch, id)) {
      throw ScreenFailure(
          ScreenFailure::Cause::miscalculating,
          fmt::format("it gave {} (row {} of step {})",
                      is_nan ? "NaN for a measure" : "a row that does not exist", id.row, id.step));
    }
  }
}

void sort_and_merge(std::vector<Candidate>& candidates) {
  std::sort(candidates.begin(), candidates.end(),
            [](const Candidate& a, const Candidate& b) { return a.id < b.id; });
  std::size_t kept = 0;
  for (const Candidate& candidate : candidates) {
    if (kept > 0 && candidates[kept - 1].id == candidate.id) {
      merge_into(candidates[kept - 1], candidate);
    } else {
      candidates[kept++] = candidate;
    }
  }
  candidates.resize(kept);
}

std::vector<std::span<const Candidate>> split_by_step(std::span<const Candidate> sorted) {
  std::vector<std::span<const Candidate>> steps;
  while (!sorted.empty()) {
    std::size_t count = 1;
    while (count < sorted.size() && sorted[count].id.step == sorted.front().id.step) ++count;
    steps.push_back(sorted.first(count));
    sorted = sorted.subspan(count);
  }
  return steps;
}

std::uint64_t count_rows(const SearchPlan& plan, std::span<const Candidate> candidates) {
  std::uint64_t rows = 0;
  for (const Candidate& candidate : candidates) {
    const RowId& id = candidate.id;
    const LengthPlan& shape = plan.of(plan.schedule.steps[id.step]);
    rows += id.row == kEveryRow ? shape.end_row(id.kind) - LengthPlan::first_row(id.kind) : 1;
  }
  return rows;
}

std::vector<Candidate> every_row(const SearchPlan& plan, const Batch& batch) {
  std::vector<Candidate> candidates;
  for (auto step = static_cast<std::uint32_t>(batch.first_step); step < batch.end_step; ++step) {
    for (const Kind kind : kKinds) {
      if (plan.seeks(plan.schedule.steps[step], kind)) {
        candidates.push_back({.id = {step, kEveryRow, kind}});
      }
    }
  }
  return candidates;
}

}  // namespace starsieve
