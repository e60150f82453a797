#include "engine/search/search.h"

#include "engine/base/stopwatch.h"
#include "engine/plan/work.h"
#include "engine/screen/exact_screen.h"
#include "engine/search/batch_loop.h"
#include "engine/search/tone_loop.h"

namespace starsieve {

SearchResult search(const WorkunitHeader& header, std::span<const Sample> samples,
                    const SearchOptions& options) {
  return search(SearchInput(header, samples), options);
}

SearchResult search(const SearchInput& input, const SearchOptions& options) {
  const RunControl never_stopped;
  const RunControl& control = options.control != nullptr ? *options.control : never_stopped;
  SearchStats unwanted;
  SearchStats& stats = options.stats != nullptr ? *options.stats : unwanted;
  const ProgressScale progress(input.plan);
  ThreadPool pool(options.threads);

  SearchResult result{{}, options.start};
  const auto on_batch = [&](std::span<const Signal> reported, const SearchState& state) {
    if (options.on_progress) options.on_progress(progress.fraction_done(state));
    if (options.on_batch) return options.on_batch(reported, state);
    result.signals.insert(result.signals.end(), reported.begin(), reported.end());
  };

  if (input.plan.header.analysis.tone_fft_len > 0 && !result.state.tones.finished) {
    search_for_tones(input, options, pool, control, on_batch, result.state, stats);
  }

  ScreenMaker make_screen = options.screen;
  while (!result.state.overflowed && result.state.next_step < input.plan.schedule.steps.size()) {
    try {
      control.pass();
      const Stopwatch setup;
      const std::shared_ptr<Screen> screen =
          make_screen ? make_screen(input, pool, control) : make_exact_screen(input, pool.size());
      stats.setup_seconds += setup.seconds();
      if (options.on_screen) options.on_screen(screen->name());
      run_batches(input, *screen, pool, control, on_batch, result.state, stats);
      stats.add_stages(screen->stage_times());
    } catch (const ScreenFailure& failure) {
      make_screen = options.fallback ? options.fallback(failure) : nullptr;
      if (!make_screen) throw;
    }
  }
  return result;
}

}  // namespace starsieve
