#include "client/slot_search.h"

#include <fmt/core.h>

#include <cstdio>
#include <new>
#include <optional>

#include "client/job.h"
#include "client/messages.h"
#include "client/slot_resources.h"
#include "engine/base/stopwatch.h"
#include "engine/base/threads.h"
#include "engine/plan/work.h"
#include "formats/output_file.h"
#include "tools/common/exit_status.h"

namespace starsieve {
namespace {

namespace stock_error {
constexpr int kCannotWrite = -3;
constexpr int kOutOfMemory = -4;
constexpr int kCannotOpen = -5;
constexpr int kBadHeader = -6;
constexpr int kGarbledData = -7;
}  // namespace stock_error

// A full disk must not turn a line of the log into an exception, as fmt::print would.
void log_line(const std::string& line) { std::fputs((line + '\n').c_str(), stderr); }

class SlotListener : public JobListener {
 public:
  void on_warning(const std::string& message) override { say("warning: " + message); }
  void on_fallback(const std::string& message) override { say(message); }
  void on_screen(const std::string& name) override { say("searching with " + name); }
  void on_restart(double fraction_done) override {
    log_line(fmt::format("Restarted at {:.2f} percent.", 100 * fraction_done));
    on_progress(fraction_done);
  }
  void on_progress(double fraction_done) override {
    constexpr double kReportSeconds = 0.5;  // under the wrapper, each report writes a file
    if (since_report_ && since_report_->seconds() < kReportSeconds && fraction_done < 1) return;
    since_report_.emplace();
    boinc::report_progress(fraction_done);
  }
  bool wants_checkpoint() override { return boinc::checkpoint_is_due(); }
  void on_checkpoint() override { boinc::report_checkpoint(); }

 private:
  std::optional<Stopwatch> since_report_;
};

Job slot_job(const Options& options, const boinc::Assignment& assignment) {
  Job job{boinc::resolve(kSlotWorkunit), boinc::resolve("result.sah"), "state.sah"};
  if (options.checkpoint_seconds || assignment.under_client) {
    job.checkpoint_seconds = options.checkpoint_seconds;
  }
  // The client may yet restart a task that has written its result, and it empties the slot itself.
  job.keep_checkpoint = assignment.under_client || assignment.under_wrapper;
  return job;
}

void log_counts(const SearchPlan& plan, const SearchState& state) {
  if (state.overflowed) log_line("SETI@Home Informational message -9 result_overflow");
  log_line(fmt::format("\nFlopcounter: {:f}\n", plain_operations(plan, state.next_step)));
  log_line(fmt::format("Spike count:    {}", state.reported[Kind::spike]));
  log_line(fmt::format("Autocorr count: {}", state.reported[Kind::autocorr]));
  log_line(fmt::format("Pulse count:    {}", state.reported[Kind::pulse]));
  log_line(fmt::format("Triplet count:  {}", state.reported[Kind::triplet]));
  log_line(fmt::format("Gaussian count: {}", state.reported[Kind::gaussian]));
}

void run_slot_job(const Job& job, const BackendOptions& backend, std::size_t threads,
                  const Options& options, const RunControl& control) {
  const Stopwatch watch;
  RunStats stats;
  Backends backends(backend);
  const auto workunit = load_workunit(job.workunit, options.overrides, stats);
  const SearchPlan& plan = workunit->input.plan;
  say("workunit " + plan.header.name);
  log_line(fmt::format("WU true angle range is :  {:f}", plan.header.true_angle_range));

  SlotListener listener;
  log_counts(plan, run_job(job, *workunit, backends, threads, control, listener, stats));
  listener.on_progress(1);
  if (options.stats) std::fputs(format_stats(stats, threads, watch.seconds()).c_str(), stderr);
}

// The stock worker had a number for each part of a workunit that can be wrong.
int error_in_workunit(const std::filesystem::path& path, const Overrides& overrides) {
  std::error_code absent;
  if (!is_regular_file(path, absent)) return stock_error::kCannotOpen;
  try {
    const SearchPlan plan(read_workunit_header(path, overrides).header);
    return stock_error::kGarbledData;
  } catch (const InputError&) {
    return stock_error::kBadHeader;
  }
}

}  // namespace

SlotOutcome search_in_slot(const Options& options, const boinc::Assignment& assignment,
                           const RunControl& control) {
  using End = SlotOutcome::End;
  const Job job = slot_job(options, assignment);
  const BackendOptions backend = backend_in_slot(options.backend, assignment);
  const std::size_t threads = threads_in_slot(options, assignment);
  log_line(fmt::format("{}, {} thread{}", program_version(), threads, threads == 1 ? "" : "s"));
  if (backend.first != options.backend.first) {
    say("this task was given no NVIDIA GPU, so it uses the CPU");
  }

  // A failure is for good, so what is wrong with the host, not with the task, only postpones it.
  const End host_trouble =
      assignment.under_client || assignment.under_wrapper ? End::postponed : End::failed;
  try {
    run_slot_job(job, backend, threads, options, control);
    return {End::finished};
  } catch (const Interrupted&) {
    return {End::stopped};
  } catch (const InputError& error) {
    return {End::failed, error_in_workunit(job.workunit, options.overrides), error.what()};
  } catch (const ScreenFailure& failure) {
    const bool gpu_assigned = backend.fallback == Fallback::if_miscalculating;
    return {gpu_assigned ? End::postponed : End::failed, exit_status::kBackendFailed,
            failure.what()};
  } catch (const OutputError& error) {
    return {host_trouble, stock_error::kCannotWrite, error.what()};
  } catch (const std::bad_alloc& error) {
    return {host_trouble, stock_error::kOutOfMemory, message_for(error)};
  } catch (const CannotStartThread& error) {
    return {host_trouble, exit_status::kFailure, error.what()};
  } catch (const std::exception& error) {
    return {End::failed, exit_status::kFailure, error.what()};
  }
}

}  // namespace starsieve
