#include "tools/survey/options.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "config.h"
#include "engine/base/platform.h"
#include "tools/common/exit_status.h"
#include "tools/common/input_lists.h"
#include "tools/common/split_flags.h"

namespace starsieve::survey {
namespace {

constexpr const char* kAbout =
    "Searches radio recordings for drifting tones, and lists each source once, as a candidate or\n"
    "as interference. If it is stopped, the same command goes on where it was.\n";

constexpr const char* kExamples = R"(Examples:
  starsieve-survey sky.sigmf-meta -o found
  starsieve-survey on1.wav on2.wav --off off1.wav --off off2.wav -o found --depth deep
  starsieve-survey - -o found --format cu8 --rate 2.4M --freq 1420.4M --time now < capture.bin
  starsieve-survey --results on/ --off off/ -o found     after starsieve-wu split --depth

DIR gets sources.csv, report.html, and for each recording NAME.dat, a table of hits as turboSETI's.

Exit status:
  0  the survey was written, with or without sources
  2  a wrong command line
  4  unusable input; with --results, the rest is still written
  5  the output cannot be written
  6  the back end failed
)";

constexpr const char* kFalseAlarms = "--false-alarms";

void add_search_flags(CLI::App& app, Options& options) {
  constexpr int kMostThreads = 1024;
  BackendOptions& backend = options.backend;
  app.add_option_function<std::string>(
         "--backend", [&](const std::string& name) { choose_backend(name, backend); },
         "auto (the default: the GPU if it works), cuda, cpu or exact")
      ->option_text("NAME");
  app.add_option("--threads", options.threads, "Default: one for each core")
      ->check(CLI::Range(1, kMostThreads))
      ->option_text("N");
  app.add_option_function<std::string>(
         "--device", [&](const std::string& text) { choose_device(text, backend.cuda); },
         "The GPU, from 0, as starsieve --list-devices shows; or all")
      ->option_text("N|all");
  app.add_option("--checkpoint-seconds", options.checkpoint_seconds,
                 "The least time between saves of the progress (1)")
      ->check(CLI::Range(0.0, 1e6))
      ->option_text("S");
}

void add_files(CLI::App& app, Options& options, std::vector<std::string>& on,
               std::vector<std::string>& off, std::vector<std::string>& workunits) {
  app.add_option("RECORDING", on, "With the telescope on the target; see below")
      ->required()
      ->type_name("");
  app.add_option_function<std::string>(
         "-o,--output", [&](const std::string& path) { options.output = path; },
         "The folder to write, which is also the scratch space")
      ->required()
      ->option_text("DIR");
  app.add_option("--off", off, "The same band, with the telescope pointed away; once for each")
      ->allow_extra_args(false)
      ->option_text("RECORDING");
  CLI::Option* results = app.add_flag("--results", options.from_results,
                                      "Take results, or folders of them, in place of recordings");
  app.add_option("-w,--workunit", workunits,
                 "With --results: a workunit or a folder of them, for waterfalls and second looks")
      ->allow_extra_args(false)
      ->needs(results)
      ->option_text("PATH");
}

std::string flags_given(const CLI::App& group) {
  std::string given;
  for (const CLI::Option* flag : group.get_options()) {
    if (flag->count() == 0 || flag->check_name(kFalseAlarms)) continue;
    given += fmt::format(" {} {}", flag->get_name(), fmt::join(flag->results(), " "));
  }
  return given;
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv) {
  Options options;
  options.split.depth = Depth::quick;
  options.threads = usable_cores();
  std::vector<std::string> on, off, workunits;
  CLI::App app(kAbout, "starsieve-survey");
  app.allow_windows_style_options(false);  // /name is a path
  app.footer(std::string(kRecordingHelp) + "\n\n" + kExamples);
  app.get_formatter()->column_width(32);
  app.set_version_flag("--version", "starsieve-survey " PACKAGE_VERSION);
  add_files(app, options, on, off, workunits);
  add_search_flags(app, options);
  app.add_option("--waterfalls", options.waterfalls, "How many sources get waterfalls (100)")
      ->check(CLI::Range(0, 2000))
      ->option_text("N");
  app.add_option("--title", options.title, "The page's heading")->option_text("TEXT");
  app.add_flag("-q,--quiet", options.quiet, "Print only problems");
  CLI::App& split = *app.add_option_group("Reading and searching");
  add_split_flags(split, options.split);
  try {
    app.parse(argc, argv);
    check_overrides(options.split.overrides);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const std::runtime_error& error) {
    throw UsageError(error.what());
  }

  options.split_flags = flags_given(split);
  if (options.from_results && !options.split_flags.empty()) {
    throw UsageError("results have been searched already, so leave out" + options.split_flags);
  }
  if (options.output.empty() || options.output == "-") throw UsageError("-o takes a folder");
  for (const std::string& path : on) {
    // The shell turns "--workunit wu/*.wu" into one value and many arguments.
    (!workunits.empty() && named_as_workunit(path) ? options.workunits : options.on)
        .emplace_back(path);
  }
  options.off.assign(off.begin(), off.end());
  options.workunits.insert(options.workunits.end(), workunits.begin(), workunits.end());
  return options;
}

}  // namespace starsieve::survey
