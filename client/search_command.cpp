#include "client/search_command.h"

#include <algorithm>
#include <cstdio>
#include <memory>

#include "client/job_board.h"
#include "client/job_scheduler.h"
#include "client/messages.h"
#include "engine/base/platform.h"
#include "engine/base/stopwatch.h"
#include "tools/common/exit_status.h"

namespace starsieve {
namespace {

// A large workunit fills every thread, and one at a time keeps memory low. Small ones have too
// little work in a batch for that, so they share the threads out. A GPU takes one at a time.
std::size_t threads_for(const LoadedWorkunit& workunit, Backend backend, std::size_t threads,
                        std::size_t jobs_left) {
  constexpr std::int64_t kSmallSamples = std::int64_t{1} << 18;
  if (backend == Backend::cuda || workunit.input.plan.header.nsamples > kSmallSamples) {
    return threads;
  }
  return std::max<std::size_t>(threads / jobs_left, 1);
}

// This thread reads and flattens each workunit while those before it are searched.
void run_jobs(const std::vector<Job>& jobs, const Options& options, std::size_t threads,
              RunControl& control, JobBoard& board) {
  Backends backends(options.backend);
  JobScheduler scheduler(threads);
  for (std::size_t index = 0; index < jobs.size() && !control.stop_requested(); ++index) {
    const Job& job = jobs[index];
    const auto entry = std::make_shared<JobBoard::Entry>(board, job);
    std::shared_ptr<const LoadedWorkunit> workunit;
    try {
      workunit = load_workunit(job.workunit, options.overrides, entry->stats);
    } catch (const std::exception& error) {
      entry->fail(error);
      continue;
    }
    const auto search = [&, &job = job, entry, workunit](std::size_t share) {
      try {
        const Stopwatch watch;
        const SearchState state =
            run_job(job, *workunit, backends, share, control, *entry, entry->stats);
        entry->succeed(state,
                       entry->stats.read_seconds + entry->stats.flatten_seconds + watch.seconds());
      } catch (const std::exception& error) {
        entry->fail(error);
        // The rest would only fail in the same way.
        if (exit_status_for(error) == exit_status::kBackendFailed) control.request_stop();
      }
    };
    scheduler.start(
        [&] { return threads_for(*workunit, backends.first(), threads, jobs.size() - index); },
        search);
  }
  scheduler.wait_for_all();
}

}  // namespace

int search_workunits(const Options& options) {
  const Stopwatch watch;
  const std::size_t threads = options.threads.value_or(usable_cores());
  RunControl control;
  const StopSignals signals(control);
  const JobList jobs = list_jobs(options, control);

  JobBoard board(jobs, options.quiet);
  run_jobs(jobs.to_do, options, threads, control, board);
  int status = board.close();
  if (signals.received() != 0 && board.jobs_left() > 0) {
    say(jobs.to_do.front().checkpoint.empty()
            ? "stopped; with --checkpoint, a search can be taken up where it stopped"
            : "stopped; the same command goes on from the checkpoint");
    status = exit_status::kSignalled + signals.received();
  }
  if (options.stats) {
    std::fputs(format_stats(board.stats(), threads, watch.seconds()).c_str(), stderr);
  }
  return status;
}

}  // namespace starsieve
