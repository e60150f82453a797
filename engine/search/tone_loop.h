// The search for tones: the judge cleans the samples, a screen goes through the rates in batches,
// and the judge measures what is left standing.
#pragma once

#include "engine/search/batch_loop.h"
#include "engine/search/search.h"

namespace starsieve {

// Goes from `state` until its tones are finished. Only the last batch reports signals.
void search_for_tones(const SearchInput& input, const SearchOptions& options, ThreadPool& pool,
                      const RunControl& control, const BatchHandler& on_batch, SearchState& state,
                      SearchStats& stats);

}  // namespace starsieve
