#include "tools/survey/inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "tools/common/exit_status.h"
#include "tools/survey/scan_search.h"

namespace starsieve::survey {
namespace {

namespace fs = std::filesystem;

std::string identity_of(const fs::path& path, const Splitter& splitter, const Options& options) {
  std::string identity =
      fmt::format("{} {} {}{}", splitter.outline().name, splitter.outline().start,
                  std::max(options.split.false_alarms, kListedFalseAlarms), options.split_flags);
  if (splitter.recording().files.empty()) identity += "\n" + path.string();
  for (const fs::path& file : splitter.recording().files) {
    std::error_code special;  // a device has neither
    identity += fmt::format("\n{} {} {}", fs::absolute(file).lexically_normal().string(),
                            fs::file_size(file, special),
                            fs::last_write_time(file, special).time_since_epoch().count());
  }
  return identity;
}

// A pattern such as sky.* names one recording several times.
class FileRoles {
 public:
  bool is_new(const fs::path& path, std::vector<fs::path> files, bool off) {
    bool fresh = true;
    for (fs::path& file : files) {
      file = fs::weakly_canonical(file);
      const auto known = off_.find(file);
      if (known == off_.end()) continue;
      if (known->second != off) throw UsageError(path.string() + " is given as both on and off");
      fresh = false;
    }
    for (const fs::path& file : files) off_.emplace(file, off);
    return fresh;
  }

 private:
  std::map<fs::path, bool> off_;
};

}  // namespace

std::vector<Input> open_inputs(const Options& options, Console& console) {
  if (std::ranges::count(options.on, "-") + std::ranges::count(options.off, "-") > 1) {
    throw UsageError("standard input can be read only once");
  }
  std::vector<Input> inputs;
  FileRoles roles;
  for (const bool off : {false, true}) {
    for (const fs::path& path : off ? options.off : options.on) {
      Splitter splitter(path, options.split);
      const Recording& recording = splitter.recording();
      if (!roles.is_new(path, recording.files, off)) continue;
      Input& input = inputs.emplace_back();
      input.path = path;
      input.outline = splitter.outline();
      input.identity = identity_of(path, splitter, options);
      input.scan.name = input.outline.name;
      input.scan.target = recording.source_name;
      input.scan.off = off;
      input.scan.warnings = recording.warnings;
      for (const std::string& note : recording.notes) console.note(input.scan.name + ": " + note);
      for (const std::string& text : recording.warnings)
        console.warn(input.scan.name + ": " + text);
      if (recording.files.empty()) input.pipe = std::move(splitter);
    }
  }
  if (inputs.size() > 1 && options.split.flags.time) {
    console.warn(
        "--time gives every recording the same start, so a drifting source may not be followed "
        "from one to the next");
  }
  return inputs;
}

}  // namespace starsieve::survey
