#include "engine/base/platform.h"

#include <sched.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>

#include "engine/base/stopwatch.h"
#include "engine/base/threads.h"

namespace starsieve {
namespace {

constexpr double kNoQuota = std::numeric_limits<double>::infinity();

// In cores. "No quota" is spelt "max" in version 2 of control groups, and -1 in version 1.
double quota_in(const std::filesystem::path& group) {
  double quota = 0;
  double period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    std::ifstream(group / "cpu/cpu.cfs_quota_us") >> quota;
    std::ifstream(group / "cpu/cpu.cfs_period_us") >> period;
  }
  return quota > 0 && period > 0 ? quota / period : kNoQuota;
}

double control_group_quota() {
  std::filesystem::path group = "/sys/fs/cgroup";
  double least = quota_in(group);
  std::ifstream memberships("/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    if (!line.starts_with("0::/")) continue;
    for (const auto& part : std::filesystem::path(line.substr(4))) {
      least = std::min(least, quota_in(group /= part));
    }
  }
  return least;
}

sigset_t stop_signal_set() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  struct sigaction on_hangup {};
  sigaction(SIGHUP, nullptr, &on_hangup);
  if (on_hangup.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);  // as it is under nohup
  return signals;
}

}  // namespace

std::size_t usable_cores() {
  double cores = std::thread::hardware_concurrency();
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    cores = CPU_COUNT(&allowed);
  }
  return static_cast<std::size_t>(std::max(std::ceil(std::min(cores, control_group_quota())), 1.0));
}

std::optional<std::size_t> terminal_columns() {
  const char* kind = std::getenv("TERM");
  if (isatty(STDERR_FILENO) == 0 || (kind != nullptr && std::string(kind) == "dumb")) {
    return std::nullopt;
  }
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

bool is_standard_output(const std::filesystem::path& path) {
  struct stat named {};
  struct stat output {};
  return path == "-" || (stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
                         named.st_dev == output.st_dev && named.st_ino == output.st_ino);
}

std::FILE* duplicate_standard_error() { return fdopen(dup(STDERR_FILENO), "w"); }

bool is_host_trouble(int error_number) {
  return error_number == EIO || error_number == ESTALE || error_number == ENOMEM ||
         error_number == ENFILE;
}

StopSignals::StopSignals(RunControl& control) {
  const sigset_t signals = stop_signal_set();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  listener_ = start_thread([this, &control] { listen(control); });
}

StopSignals::~StopSignals() {
  closing_ = true;
  pthread_kill(listener_.native_handle(), SIGINT);
  listener_.join();
}

void StopSignals::listen(RunControl& control) {
  const sigset_t signals = stop_signal_set();
  Stopwatch since_first;
  for (int number = 0; sigwait(&signals, &number) == 0 && !closing_;) {
    if (received_ == 0) {
      received_ = number;
      since_first.lap();
      control.request_stop();
    } else if (since_first.seconds() > kPatienceSeconds) {
      std::signal(number, SIG_DFL);
      pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
      std::raise(number);
    }
  }
}

}  // namespace starsieve
