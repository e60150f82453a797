#include "tools/report/options.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <stdexcept>
#include <string>

#include "config.h"
#include "tools/common/input_lists.h"

namespace starsieve::report {
namespace {

namespace fs = std::filesystem;

constexpr const char* kAbout =
    "Turns search results, Starsieve's or SETI@home's, into a page to look at or a table to load.\n"
    "Detections of one source are grouped, and groups that do not drift are marked as likely\n"
    "interference.\n";

constexpr const char* kExamples = R"(Examples:
  starsieve-report a.result -o a.html --workunit a.wu     one page, with waterfalls
  starsieve-report results/ -o night.html --workunit wu/  every result in a folder
  starsieve-report results/ -o all.csv -o all.json        tables for pandas or astropy
  starsieve-report a.result -o - --format csv | head      to standard output

Exit status:
  0  the report was written
  1  it was written without some input, which is named on standard error and in the page
  2  it was not written: a wrong command line, no usable result, or a failure to write)";

Destination destination_of(const fs::path& path, const std::string& format) {
  const std::string name =
      format.empty() ? CLI::detail::to_lower(path.extension().string()) : "." + format;
  if (name == ".html" || name == ".htm") return {path, Format::html};
  if (name == ".csv") return {path, Format::csv};
  if (name == ".json") return {path, Format::json};
  throw std::runtime_error("-o " + path.string() +
                           ": end the name in .html, .csv or .json, or give --format");
}

void refuse_to_overwrite(const fs::path& output, const std::vector<fs::path>& inputs) {
  std::error_code absent;
  for (const fs::path& input : inputs) {
    if (fs::equivalent(output, input, absent)) {
      throw std::runtime_error("-o " + output.string() + ": this is also an input");
    }
  }
}

}  // namespace

std::optional<Options> parse_options(int argc, char** argv) {
  Options options;
  std::vector<std::string> results, outputs, workunits;
  std::string format;
  CLI::App app(kAbout, "starsieve-report");
  app.allow_windows_style_options(false);  // /name is a path
  app.footer(kExamples);
  app.get_formatter()->column_width(32);
  app.set_version_flag("--version", "starsieve-report " PACKAGE_VERSION);
  app.add_option("RESULT", results, "Result files, plain or gzipped, or folders of *.result")
      ->required()
      ->type_name("");
  app.add_option("-o,--output", outputs, "FILE.html, FILE.csv or FILE.json; may be repeated")
      ->required()
      ->allow_extra_args(false)
      ->option_text("FILE");
  app.add_option("--format", format, "For an output whose name does not say, such as -")
      ->check(CLI::IsMember({"html", "csv", "json"}))
      ->option_text("html|csv|json");
  app.add_option("-w,--workunit", workunits,
                 "A workunit or a folder of *.wu, for waterfalls; may be repeated")
      ->allow_extra_args(false)
      ->option_text("PATH");
  app.add_option("--waterfalls", options.page.most_waterfalls,
                 "How many groups get waterfalls (12)")
      ->check(CLI::Range(0, 1000))
      ->option_text("N");
  app.add_option("--page-signals", options.page.most_signals,
                 "The most signals that the page holds (8000); tables hold all")
      ->check(CLI::Range(1, 1'000'000))
      ->option_text("N");
  app.add_option("--title", options.page.title, "The page's heading")->option_text("TEXT");
  app.add_flag("--best", options.with_bests,
               "Add to tables each result's best signal of each kind");
  app.add_flag("-q,--quiet", options.quiet, "Print only problems");
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw std::runtime_error(std::string(error.what()) + "; see --help");
  }

  for (const std::string& path : results) {
    // The shell turns "--workunit wu/*.wu" into one value and many arguments.
    if (!workunits.empty() && named_as_workunit(path)) {
      workunits.push_back(path);
    } else {
      add_results(options.results, path);
    }
  }
  for (const std::string& path : workunits) {
    add_workunits(options.page.workunits, path);
  }
  for (const std::string& path : outputs) {
    options.destinations.push_back(destination_of(path, format));
    refuse_to_overwrite(path, options.results);
    refuse_to_overwrite(path, options.page.workunits);
  }
  return options;
}

}  // namespace starsieve::report
