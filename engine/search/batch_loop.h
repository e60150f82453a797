// The loop over batches: a screen nominates, the judge measures, the tally records.
#pragma once

#include <functional>
#include <span>

#include "engine/base/run_control.h"
#include "engine/base/search_state.h"
#include "engine/base/thread_pool.h"
#include "engine/judge/search_stats.h"
#include "engine/plan/search_input.h"
#include "engine/screen/screen.h"

namespace starsieve {

using BatchHandler = std::function<void(std::span<const Signal> reported, const SearchState&)>;

// Goes from `state` to the end of the schedule or to an overflow. When it throws, `state` is the
// last that `on_batch` accepted, and the search can go on from there with any screen.
void run_batches(const SearchInput& input, Screen& screen, ThreadPool& pool,
                 const RunControl& control, const BatchHandler& on_batch, SearchState& state,
                 SearchStats& stats);

}  // namespace starsieve
