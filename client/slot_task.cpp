#include "client/slot_task.h"

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <thread>

#include "boinc_glue/boinc_client.h"
#include "client/messages.h"
#include "client/slot_search.h"
#include "engine/base/platform.h"
#include "engine/base/threads.h"
#include "tools/common/exit_status.h"

namespace starsieve {
namespace {

constexpr int kRetrySeconds = 180;

void pass_on(boinc::Request request, RunControl& control) {
  using boinc::Request;
  control.set_paused(request == Request::suspend);
  if (request == Request::run || request == Request::suspend || control.stop_requested()) return;
  say(request == Request::quit    ? "the client asked the task to quit"
      : request == Request::abort ? "the client aborted the task"
                                  : "the client is gone");
  control.request_stop();
}

// The search gets a thread of its own, so that this one can listen to the client all the time.
SlotOutcome supervise_search(const Options& options, const boinc::Assignment& assignment,
                             RunControl& control) {
  auto search = start_async([&] {
    boinc::shield_this_thread();
    return search_in_slot(options, assignment, control);
  });
  while (search.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
    if (assignment.under_client) pass_on(boinc::request(), control);
  }
  return search.get();
}

// BOINC's wrapper knows no temporary exit, and fails the task for any status but 0. So the waiting
// is done here.
SlotOutcome search_under_wrapper(const Options& options, const boinc::Assignment& assignment,
                                 RunControl& control) {
  constexpr int kMostTries = 100;                // as many as the client allows
  constexpr std::chrono::seconds kShutdown{30};  // for the system to end the wrapper as well
  for (int tries = 1;; ++tries) {
    SlotOutcome outcome = supervise_search(options, assignment, control);
    if (outcome.end == SlotOutcome::End::stopped) std::this_thread::sleep_for(kShutdown);
    if (outcome.end != SlotOutcome::End::postponed || tries == kMostTries) return outcome;
    say(outcome.reason + "; trying again in a few minutes");
    std::this_thread::sleep_for(std::chrono::seconds(kRetrySeconds));
  }
}

// The library's timer thread is still running, so no destructor or exit handler may.
[[noreturn]] void exit_at_once(int status) {
  std::fflush(nullptr);
  std::_Exit(status);
}

[[noreturn]] void end_under_client(const SlotOutcome& outcome) {
  using End = SlotOutcome::End;
  if (outcome.end == End::stopped) exit_at_once(0);  // without finishing: the client restarts it
  if (outcome.end == End::postponed) boinc::try_again_later(kRetrySeconds, outcome.reason);
  boinc::finish(outcome.error);
}

// boinc::finish would sleep for two seconds, and boinc::try_again_later would claim success.
[[noreturn]] void end_standalone(const SlotOutcome& outcome, int stop_signal) {
  using End = SlotOutcome::End;
  if (outcome.end == End::stopped) exit_at_once(exit_status::kSignalled + stop_signal);
  exit_at_once(outcome.end == End::postponed ? exit_status::kTryAgainLater : outcome.error);
}

}  // namespace

void run_slot_task(const Options& options) {
  if (!std::filesystem::exists(kSlotWorkunit) && !std::filesystem::exists("init_data.xml")) {
    throw UsageError("no workunit was named, and there is no work_unit.sah in this folder");
  }
  RunControl control;
  const StopSignals signals(control);
  std::FILE* terminal = duplicate_standard_error();
  const boinc::Assignment assignment = boinc::start();

  const SlotOutcome outcome = assignment.under_wrapper
                                  ? search_under_wrapper(options, assignment, control)
                                  : supervise_search(options, assignment, control);
  if (outcome.end == SlotOutcome::End::failed) {
    std::fprintf(stderr, "SETI@home error %d\n", outcome.error);
  }
  say(outcome.reason);
  if (assignment.under_client) end_under_client(outcome);
  if (terminal != nullptr && !assignment.under_wrapper) say(outcome.reason, terminal);
  end_standalone(outcome, signals.received());
}

}  // namespace starsieve
