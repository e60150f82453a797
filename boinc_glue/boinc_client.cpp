#include "boinc_glue/boinc_client.h"

#include "config.h"

#ifdef HAVE_BOINC

#include <boinc_api.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

namespace starsieve::boinc {

Assignment start() {
  BOINC_OPTIONS options{};
  boinc_options_defaults(options);
  // Left to act by itself, the library suspends one thread wherever it happens to be, and exits
  // from a signal handler. So the task polls request() instead.
  options.direct_process_action = 0;
  if (const int error = boinc_init_options(&options); error != 0) {
    throw std::runtime_error("the BOINC library cannot start: error " + std::to_string(error));
  }

  Assignment assignment;
  assignment.under_client = boinc_is_standalone() == 0;
  assignment.scheduled = std::filesystem::exists(INIT_DATA_FILE);
  if (!assignment.scheduled) return assignment;
  APP_INIT_DATA data;
  boinc_get_init_data(data);
  assignment.gpu_type = data.gpu_type;
  if (data.gpu_device_num >= 0) assignment.gpu = data.gpu_device_num;
  assignment.cores = data.ncpus;
  return assignment;
}

std::filesystem::path resolve(const std::string& logical_name) {
  std::string path;
  return boinc_resolve_filename_s(logical_name.c_str(), path) == 0 ? path : logical_name;
}

Request request() {
  BOINC_STATUS status{};
  boinc_get_status(&status);
  if (status.abort_request != 0) return Request::abort;
  if (status.quit_request != 0) return Request::quit;
  if (status.no_heartbeat != 0) return Request::client_gone;
  return status.suspended != 0 ? Request::suspend : Request::run;
}

void shield_this_thread() {
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  pthread_sigmask(SIG_BLOCK, &alarm, nullptr);
}

void report_progress(double fraction_done) { boinc_fraction_done(fraction_done); }

bool checkpoint_is_due() { return boinc_time_to_checkpoint() != 0; }

void report_checkpoint() { boinc_checkpoint_completed(); }

void finish(int status) {
  boinc_finish(status);
  std::_Exit(status);
}

void try_again_later(int seconds, const std::string& reason) {
  // The client reads one short line, and ignores the delay if that is empty.
  constexpr std::size_t kLongestReason = 250;
  std::string line = reason.substr(0, kLongestReason);
  std::replace(line.begin(), line.end(), '\n', ' ');
  boinc_temporary_exit(seconds, line.c_str());
  std::_Exit(0);
}

}  // namespace starsieve::boinc

#endif
