// The BOINC client, as a task sees it. This header needs no BOINC: in a build without it, a task
// runs standalone or under BOINC's wrapper.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace starsieve::boinc {

// What init_data.xml grants a task.
struct Assignment {
  bool under_client = false;   // otherwise standalone, as under benchMT
  bool under_wrapper = false;  // an ordinary program that BOINC's wrapper suspends and kills
  bool scheduled = false;  // there is an init_data.xml: others may be using the rest of the host
  std::string gpu_type;    // such as "NVIDIA"; empty for a CPU task
  std::optional<int> gpu;
  double cores = 0;
};

enum class Request : std::uint8_t { run, suspend, quit, abort, client_gone };

// Once, before the others. From here on, standard error is appended to stderr.txt.
Assignment start();

// The file that a name in the slot stands for.
std::filesystem::path resolve(const std::string& logical_name);

Request request();
// The library samples CPU time on SIGALRM, which would cut short the waits of other threads. A
// thread that works calls this first, and those that it starts inherit the effect.
void shield_this_thread();

void report_progress(double fraction_done);
bool checkpoint_is_due();
void report_checkpoint();

// These are for a task under a client. They end the process, so every thread has to be joined.
[[noreturn]] void finish(int status);
[[noreturn]] void try_again_later(int seconds, const std::string& reason);

}  // namespace starsieve::boinc
