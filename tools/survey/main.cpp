// starsieve-survey: recordings or results in, a list of sources out.
#include <fmt/core.h>

#include <algorithm>

#include "engine/base/file_lock.h"
#include "engine/base/platform.h"
#include "engine/base/program.h"
#include "formats/output_file.h"
#include "sources/survey/page.h"
#include "sources/survey/tables.h"
#include "tools/common/exit_status.h"
#include "tools/survey/survey.h"

namespace starsieve::survey {
namespace {

constexpr std::string_view kProgram = "starsieve-survey";
constexpr const char* kTable = "sources.csv";
constexpr const char* kPage = "report.html";

// Makes the folder, and finds out before any work whether it can be written.
FileLock claim_folder(const std::filesystem::path& folder) {
  try {
    std::filesystem::create_directories(folder);
    FileLock lock(folder / kTable);
    if (!lock.is_held()) throw OutputError("another survey is writing to " + folder.string());
    return lock;
  } catch (const std::system_error& error) {
    throw OutputError(
        fmt::format("cannot write to {}: {}", folder.string(), error.code().message()));
  }
}

int write_survey(const Survey& survey, const Options& options, Console& console) {
  console.end_progress();
  const Catalogue catalogue =
      make_catalogue(survey.scans, options.split.false_alarms, survey.looks);
  for (std::int64_t scan = 0; scan < std::ssize(survey.scans); ++scan) {
    write_file(options.output / (survey.scans[scan].name + ".dat"),
               turboseti_dat(catalogue, survey.scans, scan));
  }
  write_file(options.output / kPage,
             survey_page(catalogue, survey.scans, options.title, survey.problems));
  write_file(options.output / kTable, sources_csv(catalogue, survey.scans));
  console.show(summary_text(catalogue, survey.scans));
  console.note(fmt::format("wrote {} and {}", (options.output / kTable).string(),
                           (options.output / kPage).string()));
  return survey.problems.empty() ? exit_status::kSuccess : exit_status::kBadInput;
}

int run_survey(const Options& options) {
  Console console(kProgram, options.quiet);
  if (options.from_results) {
    const FileLock lock = claim_folder(options.output);
    return write_survey(survey_results(options, console), options, console);
  }

  std::vector<Input> inputs = open_inputs(options, console);
  const FileLock lock = claim_folder(options.output);
  RunControl control;
  std::optional<StopSignals> signals;  // with a pipe, Ctrl-C ends the recording instead
  if (std::ranges::none_of(inputs, &Input::is_pipe)) signals.emplace(control);
  try {
    return write_survey(survey_recordings(inputs, options, control, console), options, console);
  } catch (const Interrupted&) {
    console.say("stopped; the same command goes on from here");
    return exit_status::kSignalled + (signals ? signals->received() : 0);
  }
}

}  // namespace
}  // namespace starsieve::survey

int main(int argc, char** argv) {
  using namespace starsieve;
  start_program(argc, argv);
  try {
    const std::optional<survey::Options> options = survey::parse_options(argc, argv);
    return options ? survey::run_survey(*options) : exit_status::kSuccess;
  } catch (const std::exception& error) {
    const int status = exit_status_for(error);
    print_message(survey::kProgram,
                  message_for(error) + (status == exit_status::kUsage ? " (see --help)" : ""));
    return status;
  }
}
