#include "engine/search/batch_loop.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <set>

#include "engine/base/stopwatch.h"
#include "engine/judge/judge.h"
#include "engine/judge/tally.h"
#include "engine/screen/batch_too_long.h"
#include "engine/screen/candidates.h"
#include "engine/screen/probes.h"

namespace starsieve {
namespace {

constexpr std::size_t kAnyRoom = std::numeric_limits<std::size_t>::max();

// Interference can give the judge whole steps to redo. So many take a thread a few seconds, which
// keeps progress and checkpoints coming, and few signals in memory.
constexpr std::size_t kBusyStepsAThread = 64;

// The most steps that the next batch should have, if it is like this one.
std::size_t room_after(const Batch& batch, const std::vector<Candidate>& candidates,
                       std::size_t threads) {
  std::set<std::uint32_t> busy;
  for (const Candidate& candidate : candidates) {
    if (candidate.may_report) busy.insert(candidate.id.step);
  }
  if (busy.empty()) return kAnyRoom;
  return (batch.end_step - batch.first_step) * kBusyStepsAThread * threads / busy.size();
}

Batch next_batch(const SearchPlan& plan, const Screen& screen, std::size_t first_step,
                 std::size_t room, const SearchState& state) {
  // The first batches are short: the bars are still low, and interference overflows at once.
  const std::size_t longest = std::max<std::size_t>(16, std::min(3 * first_step, room));
  Batch batch;
  batch.first_step = first_step;
  batch.end_step = std::min({std::max(screen.batch_end(first_step), first_step + 1),
                             first_step + longest, plan.schedule.steps.size()});
  batch.bars = bars_of(plan, state);
  if (screen.wants_probes()) batch.probes = choose_probes(plan, first_step, batch.end_step);
  return batch;
}

}  // namespace

void run_batches(const SearchInput& input, Screen& screen, ThreadPool& pool,
                 const RunControl& control, const BatchHandler& on_batch, SearchState& state,
                 SearchStats& stats) {
  const SearchPlan& plan = input.plan;
  const std::size_t steps = plan.schedule.steps.size();
  Judge judge(input, pool, control, stats);
  std::deque<Batch> submitted;
  std::size_t unsubmitted = state.next_step;
  std::size_t room = kAnyRoom;

  while (state.next_step < steps && !state.overflowed) {
    std::vector<Candidate> candidates;
    try {
      const ScopeTimer timer(stats.screen_seconds);
      while (submitted.size() < screen.depth() && unsubmitted < steps) {
        control.pass();
        submitted.push_back(next_batch(plan, screen, unsubmitted, room, state));
        screen.submit(submitted.back());
        unsubmitted = submitted.back().end_step;
      }
      candidates = screen.collect();
    } catch (const BatchTooLong&) {
      submitted.clear();
      unsubmitted = state.next_step;
      continue;
    }
    const Batch batch = std::move(submitted.front());
    submitted.pop_front();
    room = room_after(batch, candidates, pool.size());

    SearchState next = state;
    const std::vector<Signal> reported =
        tally(plan, batch, judge.judge(batch, std::move(candidates), state), next);
    ++stats.batches;
    stats.rows += count_rows(plan, every_row(plan, batch));
    on_batch(reported, next);
    state = std::move(next);
  }
}

}  // namespace starsieve
