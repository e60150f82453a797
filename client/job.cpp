#include "client/job.h"

#include "client/lap_timer.h"
#include "client/recorder.h"
#include "client/search/search.h"

namespace starsieve {

SearchState run_job(const Job& job, const LoadedWorkunit& workunit, Backends& backends,
                    std::size_t threads, const RunControl& control, JobListener& listener,
                    RunStats& stats) {
  for (const std::string& warning : workunit.warnings) listener.on_warning(warning);
  const SearchInput& input = workunit.input;
  Recorder recorder(job, workunit, listener, stats);
  SearchState state = recorder.state();
  ThreadPool pool(threads);

  for (Backend backend = backends.first();
       !state.overflowed && state.next_step < input.plan.schedule.steps.size();) {
    try {
      control.pass();
      const LapTimer setup;
      const std::unique_ptr<Screen> screen = backends.make_screen(backend, input, pool, control);
      stats.setup_seconds += setup.seconds();
      stats.add_backend(screen->name());
      listener.on_screen(screen->name());
      run_search(input, *screen, pool, control, recorder, state, stats.search);
      stats.add_stages(screen->stage_times());
    } catch (const ScreenFailure& failure) {
      recorder.save();
      const std::optional<Backend> successor = backends.successor(backend, failure);
      if (!successor) throw;
      listener.on_fallback(describe_fallback(failure, *successor));
      ++stats.fallbacks;
      backend = *successor;
    } catch (...) {
      recorder.save();
      throw;
    }
  }
  recorder.finish();
  return state;
}

}  // namespace starsieve
