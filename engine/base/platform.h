// What the programs need of the operating system, beyond files and threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <thread>

#include "engine/base/run_control.h"

namespace starsieve {

// The cores that this process may use, by its affinity and its control group's quota.
std::size_t usable_cores();

// How wide standard error is, if it is a terminal that can redraw a line.
std::optional<std::size_t> terminal_columns();

// Whether `path` is "-", or another name for where standard output goes.
bool is_standard_output(const std::filesystem::path& path);

// A stream that goes on leading to where standard error does now. Null if there is none.
std::FILE* duplicate_standard_error();

// Whether an errno tells of the host's trouble, which may pass, and not of the file that was asked
// for.
bool is_host_trouble(int error_number);

// Turns SIGINT, SIGTERM and SIGHUP (on Windows, Ctrl-C and a closing console) into a request to
// stop. One that comes again two seconds later ends the process at once. It has to be made before
// any other thread, since they inherit the mask.
class StopSignals {
 public:
  explicit StopSignals(RunControl& control);
  ~StopSignals();

  int received() const { return received_; }  // 0 if none

 private:
  static constexpr double kPatienceSeconds = 2;  // `timeout` and others send one request twice over

  void listen(RunControl& control);

  std::atomic<int> received_ = 0;
  std::atomic<bool> closing_ = false;
  std::thread listener_;
};

}  // namespace starsieve
