// The engine's entry point: from a header and samples to signals.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/base/run_control.h"
#include "engine/base/search_state.h"
#include "engine/base/thread_pool.h"
#include "engine/judge/search_stats.h"
#include "engine/plan/search_input.h"
#include "engine/screen/screen.h"
#include "engine/screen/tone_screen.h"

namespace starsieve {

// Its arguments outlive the screen that it makes. make_cpu_screen is one.
using ScreenMaker =
    std::function<std::shared_ptr<Screen>(const SearchInput&, ThreadPool&, const RunControl&)>;
using ToneScreenMaker =
    std::function<std::shared_ptr<ToneScreen>(const ToneInput&, ThreadPool&, const RunControl&)>;

// Every member may be left out. The functions are called on the thread that runs the search, and
// whatever they throw ends it.
struct SearchOptions {
  // If empty, the exact screen. The signals are the same with any.
  ScreenMaker screen{};
  // What to go on with after a screen has failed. If either is empty, the failure is thrown.
  std::function<ScreenMaker(const ScreenFailure&)> fallback{};
  // The same two for the tone finder, which runs first if the header asks for it.
  ToneScreenMaker tone_screen{};
  std::function<ToneScreenMaker(const ScreenFailure&)> tone_fallback{};
  std::size_t threads = 1;
  // Pauses the search, or ends it with Interrupted.
  const RunControl* control = nullptr;
  // Any state that `on_batch` was given for the same input, with whichever screen.
  SearchState start{};

  std::function<void(const std::string& name)> on_screen{};
  std::function<void(double fraction_done)> on_progress{};
  // Each batch's signals in order, and the state that follows them. Both are final. There may be
  // millions of signals, so those that are handed over here are not kept for the result.
  std::function<void(std::span<const Signal>, const SearchState&)> on_batch{};
  // Added to, even by a search that throws.
  SearchStats* stats = nullptr;
};

struct SearchResult {
  std::vector<Signal> signals;  // reported since `start`, in order
  SearchState state;            // with the best of each kind, and whether it overflowed
};

// Searches to the end of the schedule, or to an overflow. Throws InputError for a header that
// cannot be searched, and ScreenFailure.
SearchResult search(const WorkunitHeader& header, std::span<const Sample> samples,
                    const SearchOptions& options = {});

// The same, for samples that were flattened ahead of time.
SearchResult search(const SearchInput& input, const SearchOptions& options = {});

}  // namespace starsieve
