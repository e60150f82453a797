#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <system_error>

#include "formats/output_file.h"
#include "formats/paths.h"
#include "formats/text.h"
#include "recordings/splitter.h"
#include "tools/common/exit_status.h"
#include "tools/wu/commands.h"

namespace starsieve::wu {
namespace {

// A shell's STEM.*.raw or NAME.sigmf-* is one recording.
void refuse_other_recordings(const std::vector<std::string>& given, const Recording& recording) {
  for (const std::string& file : std::span(given).subspan(1)) {
    const auto is_it = [&](const std::filesystem::path& part) {
      std::error_code missing;
      return std::filesystem::equivalent(file, part, missing);
    };
    if (std::any_of(recording.files.begin(), recording.files.end(), is_it)) continue;
    throw UsageError(
        fmt::format("{} is no part of the recording {}: split one at a time", file, given.front()));
  }
}

class SplitProgress {
 public:
  explicit SplitProgress(Console& console) : console_(console) {}

  void note_read(double seconds, std::optional<double> fraction) {
    seconds_ = seconds;
    fraction_ = fraction;
    show();
  }

  void note_written(const WorkunitHeader& header) {
    ++workunits_;
    stretches_.insert(header.time_recorded_jd);
    show();
  }

  void summarise(const std::string& folder, double channel_rate) const {
    fmt::print("Wrote {} workunit(s) to {}: {:.1f} s in {} stretch(es), channels {:.1f} Hz wide.\n",
               workunits_, printable(folder), seconds_, stretches_.size(), channel_rate);
  }

 private:
  void show() {
    const std::string status = fmt::format("{:.1f} s read, {} workunits", seconds_, workunits_);
    fraction_ ? console_.progress(*fraction_, *fraction_, status) : console_.status(status);
  }

  Console& console_;
  double seconds_ = 0;
  std::optional<double> fraction_;
  std::int64_t workunits_ = 0;
  std::set<double> stretches_;  // their starts
};

}  // namespace

void run_split(const SplitCommand& command, Console& console) {
  Splitter splitter(command.files.front(), command.options);
  refuse_other_recordings(command.files, splitter.recording());
  for (const std::string& note : splitter.recording().notes) console.note(note);
  for (const std::string& warning : splitter.recording().warnings) console.warn(warning);
  const std::filesystem::path folder = command.output;
  make_folder(folder);

  SplitProgress progress(console);
  SplitHandlers handlers;
  handlers.progress = [&](double seconds, auto fraction) { progress.note_read(seconds, fraction); };
  handlers.take = [&](SplitWorkunit&& workunit) {
    OutputFile file(folder / (workunit.header.name + ".wu"));
    write_workunit(file, workunit.header_xml, workunit.packed, command.options.encoding);
    file.commit_unsynced();
    progress.note_written(workunit.header);
  };
  const std::vector<std::string> warnings = splitter.run(folder, handlers);
  console.end_progress();
  for (const std::string& warning : warnings) console.warn(warning);
  progress.summarise(command.output, splitter.outline().channel_rate);
}

}  // namespace starsieve::wu
