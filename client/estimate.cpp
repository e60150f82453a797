#include "client/estimate.h"

#include <fmt/core.h>

#include <algorithm>

#include "client/job_list.h"
#include "client/messages.h"
#include "engine/base/platform.h"
#include "engine/plan/tone_plan.h"
#include "engine/plan/work.h"
#include "formats/naming_errors.h"
#include "formats/text.h"
#include "formats/workunit.h"
#include "tools/common/exit_status.h"

namespace starsieve {
namespace {

constexpr double kBytesPerSignal = 1200;

// Each tone and its blank; and the highest tracks so far, which every save holds.
double tone_bytes(const WorkunitHeader& header) {
  if (header.analysis.tone_fft_len == 0) return 0;
  constexpr double kTrackBytesPerTone = 256;
  constexpr double kMostSaves = 1000;
  const TonePlan plan(header);
  const double saves = std::min(static_cast<double>(plan.rate_count()), kMostSaves);
  return (2 * kBytesPerSignal + kTrackBytesPerTone * saves) * plan.most_tones;
}

// The workunit, and each signal that it may report: once in the result and once in the checkpoint.
double disk_bound(const WorkunitHeader& header) {
  constexpr double kSpareBytes = 32 << 20;  // headers, stderr.txt, a state for each save
  constexpr double kTextBytesPerSample = 3;
  constexpr double kBytesPerPotValue = 6;
  const AnalysisSettings& settings = header.analysis;
  const double pot = std::max(settings.gauss_pot_length, settings.pulse_pot_length);
  return kSpareBytes + kTextBytesPerSample * header.samples_held() +
         (kBytesPerSignal + kBytesPerPotValue * pot) * settings.max_signals + tone_bytes(header);
}

void print_estimate(const std::filesystem::path& path, const Options& options) {
  // The client aborts a task at the bound. This leaves room for the exact back end on a slow host,
  // and for the start-up of a tiny workunit.
  constexpr double kBoundOverEstimate = 20;
  constexpr double kLeastBound = 1e13;
  // A server scales the bound by the speed it has seen, and a run of overflows, each ending this
  // many times early, makes a host look that much faster.
  constexpr double kEarliestEnd = 1000;
  const WorkunitHeader header = read_workunit_header(path, options.overrides).header;
  const SearchPlan plan = naming_errors(path, [&] { return SearchPlan(header); });
  const std::size_t threads = options.threads.value_or(usable_cores());
  const double operations = plain_operations(plan, plan.schedule.steps.size());
  fmt::print(
      "workunit: {}\nsteps: {}\nthreads: {}\nrsc_fpops_est: {:.0f}\nrsc_fpops_bound: {:.0f}\n"
      "rsc_memory_bound: {}\nrsc_disk_bound: {:.0f}\n",
      printable(path.string()), plan.schedule.steps.size(), threads, operations,
      kEarliestEnd * std::max(kBoundOverEstimate * operations, kLeastBound),
      memory_bytes(plan, threads), disk_bound(header));
}

}  // namespace

int print_estimates(const Options& options) {
  int status = exit_status::kSuccess;
  for (const std::filesystem::path& path : list_workunits(options.workunits)) {
    try {
      print_estimate(path, options);
    } catch (const InputError& error) {
      say(error.what());
      status = exit_status::kBadInput;
    }
  }
  return status;
}

}  // namespace starsieve
