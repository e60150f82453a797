#include "client/job.h"

#include "client/recorder.h"
#include "engine/search/search.h"

namespace starsieve {

SearchState run_job(const Job& job, const LoadedWorkunit& workunit, Backends& backends,
                    std::size_t threads, const RunControl& control, JobListener& listener,
                    RunStats& stats) {
  for (const std::string& warning : workunit.warnings) listener.on_warning(warning);
  Recorder recorder(job, workunit, listener, stats);

  SearchOptions options = backends.search_options([&](const std::string& message) {
    recorder.save();
    listener.on_fallback(message);
    ++stats.fallbacks;
  });
  options.threads = threads;
  options.control = &control;
  options.start = recorder.state();
  options.on_screen = [&](const std::string& name) {
    stats.add_backend(name);
    listener.on_screen(name);
  };
  options.on_progress = [&](double fraction_done) { listener.on_progress(fraction_done); };
  options.on_batch = std::bind_front(&Recorder::add_batch, &recorder);
  options.stats = &stats.search;
  try {
    search(workunit.input, options);
  } catch (...) {
    recorder.save();
    throw;
  }
  recorder.finish();
  return recorder.state();
}

}  // namespace starsieve
