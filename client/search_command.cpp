#include "client/search_command.h"

#include <cstdio>
#include <memory>

#include "client/job_board.h"
#include "client/messages.h"
#include "engine/base/platform.h"
#include "engine/base/stopwatch.h"
#include "tools/common/exit_status.h"
#include "tools/common/search_scheduler.h"

namespace starsieve {
namespace {

// This thread reads and flattens each workunit while those before it are searched.
void run_jobs(const std::vector<Job>& jobs, const Options& options, std::size_t threads,
              RunControl& control, JobBoard& board) {
  if (jobs.empty()) return;
  Backends backends(options.backend);
  SearchScheduler scheduler(backends, threads);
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
    scheduler.start(workunit->input.plan.header.nsamples, jobs.size() - index, search);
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
