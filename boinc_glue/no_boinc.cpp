// What stands in for the BOINC library in a build without it.
#include "config.h"

#ifndef HAVE_BOINC

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "boinc_glue/boinc_client.h"

namespace starsieve::boinc {

Assignment start() {
  if (std::freopen("stderr.txt", "a", stderr) == nullptr) {
    throw std::runtime_error("cannot write stderr.txt");
  }
  std::setbuf(stderr, nullptr);
  std::fputs("This build has no BOINC support, and only runs standalone.\n", stderr);
  Assignment assignment;
  assignment.scheduled = std::filesystem::exists("init_data.xml");
  return assignment;
}

std::filesystem::path resolve(const std::string& logical_name) { return logical_name; }
Request request() { return Request::run; }
void shield_this_thread() {}
void report_progress(double /*fraction_done*/) {}
bool checkpoint_is_due() { return false; }
void report_checkpoint() {}
void finish(int status) { std::_Exit(status); }
void try_again_later(int /*seconds*/, const std::string& /*reason*/) { std::abort(); }

}  // namespace starsieve::boinc

#endif
