// What stands in for the BOINC library in a build without it. Such a worker can still be a task
// under BOINC's wrapper, which learns of its progress and its checkpoints from files.
#include "config.h"

#ifndef HAVE_BOINC

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "boinc_glue/boinc_client.h"
#include "formats/text.h"

namespace starsieve::boinc {
namespace {

constexpr const char* kInitData = "init_data.xml";
constexpr const char* kLog = "stderr.txt";
constexpr const char* kProgressFile = "progress.txt";  // as in job.xml

// The client escapes nothing in the elements that are read here.
std::optional<std::string> element_in(const std::filesystem::path& path, const std::string& name,
                                      std::size_t most_bytes) {
  std::string text(most_bytes, '\0');
  text.resize(std::ifstream(path, std::ios::binary).read(text.data(), most_bytes).gcount());
  const std::string tag = '<' + name + '>';
  const std::size_t start = text.find(tag);
  const std::size_t end = text.find("</" + name, start);
  if (end == std::string::npos) return std::nullopt;
  return text.substr(start + tag.size(), end - start - tag.size());
}

}  // namespace

Assignment start() {
  constexpr std::size_t kLongestInitData = 1 << 20;
  Assignment assignment;
  assignment.scheduled = std::filesystem::exists(kInitData);
  // benchMT's file names no workunit.
  assignment.under_wrapper = element_in(kInitData, "wu_name", kLongestInitData).has_value();
  // Windows may refuse a file that the wrapper has open. Standard error then stays the wrapper's.
  const bool log_is_taken = assignment.under_wrapper && !std::ofstream(kLog, std::ios::app);
  if (!log_is_taken && std::freopen(kLog, "ab", stderr) == nullptr) {
    throw std::runtime_error("cannot write stderr.txt");
  }
  std::setbuf(stderr, nullptr);
  const auto cores = element_in(kInitData, "ncpus", kLongestInitData);
  assignment.cores = parse_number(cores.value_or("")).value_or(0);
  std::fputs("This build has no BOINC library: it runs standalone, or under BOINC's wrapper.\n",
             stderr);
  return assignment;
}

std::filesystem::path resolve(const std::string& logical_name) {
  constexpr std::size_t kLongestLink = 4096;
  if (!std::filesystem::is_regular_file(logical_name)) return logical_name;
  return element_in(logical_name, "soft_link", kLongestLink).value_or(logical_name);
}

// In place and at one width, so that the wrapper never finds the file empty, and Windows has no
// open file to replace. A report that fails costs nothing.
void report_progress(double fraction_done) {
  std::ofstream file(kProgressFile, std::ios::binary | std::ios::in);
  if (!file) file.open(kProgressFile, std::ios::binary);
  file << fmt::format("{:.6f}\n", fraction_done);
}

Request request() { return Request::run; }
void shield_this_thread() {}
bool checkpoint_is_due() { return false; }
void report_checkpoint() {}
void finish(int status) { std::_Exit(status); }
void try_again_later(int /*seconds*/, const std::string& /*reason*/) { std::abort(); }

}  // namespace starsieve::boinc

#endif
