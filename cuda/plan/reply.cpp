#include "cuda/plan/reply.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

namespace starsieve::gpu {
namespace {

float estimate_from(float measure) { return measure == kUnmeasured ? kNoEstimate : measure; }

const char* describe_fault(unsigned faults) {
  if ((faults & kWrongTransform) != 0) return "its transform did not keep the power of the samples";
  if ((faults & kWrongInterpolation) != 0) return "its interpolation differed from its transform";
  return "its sieve for pulses dropped a probe";
}

// A probe that holds anything has been nominated for that as well.
void read_outcome(const SearchPlan& plan, const StepJob& job, const StepOutcome& outcome,
                  std::vector<Candidate>& candidates) {
  if (outcome.faults != 0) {
    const Step& step = plan.schedule.steps[job.step];
    throw ScreenFailure(ScreenFailure::Cause::miscalculating,
                        fmt::format("{} (length {} at {:.4f} Hz/s)", describe_fault(outcome.faults),
                                    step.length, plan.chirp_rate(step)));
  }
  for (const Kind kind : kKinds) {
    const int finder = static_cast<int>(kind);
    if ((outcome.crowded >> finder & 1) != 0)
      candidates.push_back({.id = {job.step, kEveryRow, kind}});
    if (const unsigned key = outcome.probe_measures[finder]; key != 0) {
      candidates.push_back({.id = {job.step, job.probe_rows[finder], kind},
                            .may_report = false,
                            .ceiling = -kInfinity,
                            .estimate = estimate_from(std::bit_cast<float>(float_bits(key)))});
    }
  }
}

Candidate candidate_from(const Nomination& nomination) {
  const Finding& finding = nomination.finding;
  if (nomination.finder >= kFinders) {
    throw ScreenFailure(ScreenFailure::Cause::miscalculating, "it gave a garbled candidate");
  }
  const FoldFocus one_fold = {finding.segment, finding.segment, finding.p, finding.p};
  return {.id = {nomination.step, nomination.row, static_cast<Kind>(nomination.finder)},
          .may_report = finding.may_report,
          .ceiling = finding.ceiling,
          .estimate = estimate_from(finding.measure),
          .focus = finding.p == 0 ? FoldFocus{} : one_fold};
}

}  // namespace

std::vector<Candidate> read_reply(const SearchPlan& plan, const Reply& reply, Bars& bars) {
  std::vector<Candidate> candidates;
  for (std::size_t job = 0; job < reply.jobs.size(); ++job) {
    const StepOutcome& outcome = reply.outcomes[job];
    if (outcome.taken_job > job) {
      throw ScreenFailure(ScreenFailure::Cause::miscalculating, "it gave a garbled suspect");
    }
    read_outcome(plan, reply.jobs[outcome.taken_job == 0 ? job : outcome.taken_job - 1], outcome,
                 candidates);
  }

  const auto raise = [&](float& bar, Finder finder) {
    return bar = std::max(bar, std::bit_cast<float>(reply.totals.bars[finder]));
  };
  const std::array<float, kFinders> lowest_kept = {raise(bars.spike, kSpike),
                                                   raise(bars.autocorr, kAutocorr), -kInfinity,
                                                   raise(bars.pulse, kPulse), -kInfinity};
  const auto place_of = [](const Nomination& row) { return std::pair(row.step, row.row); };
  std::pair first_fit(kEveryRow, kEveryRow);
  for (const Nomination& nomination : reply.nominations) {
    if (nomination.finding.makes_a_fit) first_fit = std::min(first_fit, place_of(nomination));
  }
  for (const Nomination& nomination : reply.nominations) {
    if (nomination.finding.only_as_first_fit && place_of(nomination) > first_fit) continue;
    const Candidate candidate = candidate_from(nomination);
    const bool beaten = !candidate.may_report && candidate.ceiling < lowest_kept[nomination.finder];
    if (!beaten) candidates.push_back(candidate);
  }
  return candidates;
}

}  // namespace starsieve::gpu
