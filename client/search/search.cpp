#include "client/search/search.h"

#include <algorithm>
#include <deque>

#include "client/search/candidates.h"
#include "client/search/judge.h"
#include "client/search/probes.h"
#include "client/search/stopwatch.h"
#include "client/search/tally.h"

namespace starsieve {
namespace {

// The first batches are short: the bars are still low, and interference overflows at once.
std::size_t longest_batch(std::size_t first_step) {
  return std::max<std::size_t>(16, 3 * first_step);
}

Batch next_batch(const SearchPlan& plan, const Screen& screen, std::size_t first_step,
                 const SearchState& state) {
  Batch batch;
  batch.first_step = first_step;
  batch.end_step = std::min({std::max(screen.batch_end(first_step), first_step + 1),
                             first_step + longest_batch(first_step), plan.schedule.steps.size()});
  batch.bars = bars_of(plan, state);
  if (screen.wants_probes()) batch.probes = choose_probes(plan, first_step, batch.end_step);
  return batch;
}

}  // namespace

void run_search(const SearchInput& input, Screen& screen, ThreadPool& pool,
                const RunControl& control, SearchObserver& observer, SearchState& state,
                SearchStats& stats) {
  const SearchPlan& plan = input.plan;
  const std::size_t steps = plan.schedule.steps.size();
  Judge judge(input, pool, control, stats);
  std::deque<Batch> submitted;
  std::size_t unsubmitted = state.next_step;

  while (state.next_step < steps && !state.overflowed) {
    std::vector<Candidate> candidates;
    {
      const Stopwatch stopwatch(stats.screen_seconds);
      while (submitted.size() < screen.depth() && unsubmitted < steps) {
        control.pass();
        submitted.push_back(next_batch(plan, screen, unsubmitted, state));
        screen.submit(submitted.back());
        unsubmitted = submitted.back().end_step;
      }
      candidates = screen.collect();
    }
    const Batch batch = std::move(submitted.front());
    submitted.pop_front();

    SearchState next = state;
    const std::vector<Signal> reported =
        tally(plan, batch, judge.judge(batch, std::move(candidates), state), next);
    ++stats.batches;
    stats.rows += count_rows(plan, every_row(plan, batch));
    observer.on_batch(reported, next);
    state = std::move(next);
  }
}

}  // namespace starsieve
