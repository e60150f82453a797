// starsieve-report: results in, a page or a table out.
#include <fmt/core.h>

#include <exception>
#include <optional>
#include <stdexcept>

#include "engine/base/program.h"
#include "sources/spelling.h"
#include "sources/table.h"
#include "tools/common/console.h"
#include "tools/report/options.h"

namespace starsieve::report {
namespace {

using sources::counted;

enum ExitStatus : std::uint8_t { kWritten = 0, kIncomplete = 1, kNotWritten = 2 };

void say(std::string_view message) { print_message("starsieve-report", message); }

std::unique_ptr<sources::Output> open_output(const Destination& to, const Options& options) {
  if (to.format == Format::html) return sources::make_page(to.path, options.page);
  return sources::make_table(
      to.path, to.format == Format::csv ? sources::TableFormat::csv : sources::TableFormat::json,
      options.with_bests);
}

ExitStatus write_report(const Options& options) {
  std::vector<std::unique_ptr<sources::Output>> outputs;
  for (const Destination& to : options.destinations) outputs.push_back(open_output(to, options));

  std::vector<std::string> problems;
  std::size_t signals = 0, groups = 0;
  for (const std::filesystem::path& path : options.results) {
    try {
      const sources::GroupedResult grouped = sources::read_grouped_result(path);
      signals += grouped.signals.size();
      groups += grouped.grouping.groups.size();
      for (const auto& output : outputs) output->add(grouped);
    } catch (const InputError& error) {
      say(problems.emplace_back(error.what()));
    }
  }
  const std::size_t left_out = problems.size();
  if (left_out == options.results.size()) {
    throw std::runtime_error("there is no usable result, so nothing was written");
  }

  for (const auto& output : outputs) output->finish(problems);
  for (std::size_t i = left_out; i < problems.size(); ++i) say(problems[i]);
  if (!options.quiet) {
    for (const Destination& to : options.destinations) {
      say(fmt::format("wrote {}: {} in {}, from {}", to.path.string(), counted(signals, "signal"),
                      counted(groups, "group"),
                      counted(options.results.size() - left_out, "result")));
    }
  }
  if (left_out > 0) {
    say(fmt::format("left out {} of {}, named above", left_out,
                    counted(options.results.size(), "result")));
  }
  return problems.empty() ? kWritten : kIncomplete;
}

}  // namespace
}  // namespace starsieve::report

int main(int argc, char** argv) {
  starsieve::start_program(argc, argv);
  using namespace starsieve::report;
  try {
    const std::optional<Options> options = parse_options(argc, argv);
    return options ? write_report(*options) : kWritten;
  } catch (const std::exception& error) {
    say(error.what());
    return kNotWritten;
  }
}
