// starsieve-validate: do these results agree?
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <new>
#include <string>
#include <vector>

#include "config.h"
#include "engine/base/platform.h"
#include "engine/base/program.h"
#include "formats/input_file.h"
#include "formats/text.h"
#include "tools/common/console.h"
#include "validator/output.h"
#include "validator/plausibility.h"

namespace starsieve {
namespace {

constexpr int kInconclusive = 1;
constexpr int kUnusable = 4;
constexpr int kFailed = 5;

constexpr const char* kValidateFooter = R"(Exit status:
  0  strongly similar; with --quorum, there is a canonical result; with --check, it is sound
  1  weakly similar; with --quorum, inconclusive
  2  different
  4  unusable input: a bad command line, a missing or garbled file, an impossible value,
     or results of different workunits
  5  no fault of the input: out of memory, a failing disk, or output that cannot be written

Examples:
  starsieve-validate mine.result reference.result
  starsieve-validate --json --classic mine.result.gz reference.result
  starsieve-validate --quorum first.result second.result third.result)";

struct ValidateOptions {
  std::vector<std::string> paths;
  bool quorum = false;
  bool check = false;
  bool classic = false;
  bool json = false;

  Rules rules() const { return classic ? Rules::classic : Rules::strict; }
};

int run_pair(const ValidateOptions& options, OutputFile& out) {
  if (options.paths.size() != 2) {
    throw InputError("give two results, or more with --quorum; see --help");
  }
  const Rules rules = options.rules();
  const LoadedResult a = load_result(options.paths[0], rules);
  const LoadedResult b = load_result(options.paths[1], rules);
  if (const std::string why = workunit_difference(a.info, b.info);
      !why.empty() && !options.classic) {
    throw InputError(
        fmt::format("{} and {} are results of different workunits: {}", a.path, b.path, why));
  }
  auto comparison = compare(a, b, rules, Detail::unmatched);
  const auto status = static_cast<int>(comparison.verdict);
  const PairReport report{{&a, &b}, rules, std::move(comparison)};
  options.json ? print_json(out, report) : print_text(out, report);
  return status;
}

int run_quorum(const ValidateOptions& options, OutputFile& out) {
  if (options.paths.empty()) throw InputError("--quorum takes one or more results");
  const Quorum quorum = decide_quorum(options.paths, options.rules());
  options.json ? print_json(out, quorum, options.rules()) : print_text(out, quorum);
  if (quorum.canonical) return 0;
  const auto usable = [](const QuorumMember& member) { return member.refusal.empty(); };
  return std::any_of(quorum.members.begin(), quorum.members.end(), usable) ? kInconclusive
                                                                           : kUnusable;
}

int run_check(const ValidateOptions& options, OutputFile& out) {
  if (options.paths.size() != 1) throw InputError("--check takes one result");
  const LoadedResult result = load_for_server(options.paths[0], options.rules());
  const std::string message = fmt::format("{}: sound, with {} signals{}", result.path, result.count,
                                          result.info.overflowed ? " (an overflow)" : "");
  options.json ? print_json_status(out, "ok", message) : out.write(message + "\n");
  return 0;
}

int complain(int status, const std::string& message, bool json) {
  print_message("starsieve-validate", message);
  if (!json) return status;
  try {
    OutputFile out("-");
    print_json_status(out, status == kUnusable ? "unusable" : "failed", message);
    out.commit();
    return status;
  } catch (const OutputError&) {
    return kFailed;
  }
}

int validate(int argc, char** argv) {
  ValidateOptions options;
  try {
    CLI::App app("Compares results of one workunit, as a project's server does.",
                 "starsieve-validate");
    app.allow_windows_style_options(false);  // /name is a path
    app.add_option("RESULT", options.paths, "Two result files, plain or gzipped");
    auto* const quorum = app.add_flag(
        "--quorum", options.quorum,
        "Of any number of results, in order of arrival, pick the canonical one and judge each");
    app.add_flag("--check", options.check, "Only check that one result is whole and possible")
        ->excludes(quorum);
    app.add_flag("--classic", options.classic, "Apply the SETI@home server's rules alone");
    app.add_flag("--json", options.json, "Print JSON");
    app.set_version_flag("--version", "starsieve-validate " PACKAGE_VERSION);
    app.footer(kValidateFooter);
    try {
      app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      return app.exit(error) == 0 ? 0 : kUnusable;
    }
    OutputFile out("-");
    const auto run = options.quorum ? run_quorum : options.check ? run_check : run_pair;
    const int status = run(options, out);
    out.commit();
    return status;
  } catch (const UnreadableFile& error) {
    const int status = is_host_trouble(error.error_number) ? kFailed : kUnusable;
    return complain(status, error.what(), options.json);
  } catch (const InputError& error) {
    return complain(kUnusable, error.what(), options.json);
  } catch (const std::bad_alloc&) {
    return complain(kFailed, "out of memory", options.json);
  } catch (const std::exception& error) {
    return complain(kFailed, error.what(), options.json);
  }
}

}  // namespace
}  // namespace starsieve

int main(int argc, char** argv) {
  starsieve::start_program(argc, argv);
  return starsieve::validate(argc, argv);
}
