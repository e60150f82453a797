#include "client/options.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>

#include "client/old_flags.h"
#include "config.h"
#include "engine/base/workunit_header.h"
#include "engine/cpu/cpu_screen.h"
#include "formats/text.h"
#include "tools/common/exit_status.h"

namespace starsieve {
namespace {

constexpr const char* kWorkerDescription =
    R"(Searches SETI@home workunits for spikes, autocorrelations, Gaussians, pulses and triplets.
The result is the same, byte for byte, on every back end and at any number of threads.

With no WORKUNIT it runs as a BOINC task, or stands in for SETI@home's own worker: it searches
work_unit.sah in the current folder, writes result.sah, state.sah and stderr.txt, and takes the
old one-dash flags (-device N, -nographics and so on).
)";

constexpr const char* kWorkerFooter = R"(Examples:
  starsieve sky.wu -o sky.result                  search one workunit
  starsieve night/ -o results/                    search a folder, skipping those already done
  starsieve night/ -o results/ --device all       the same, on every GPU
  starsieve sky.wu --checkpoint sky.state         stop with Ctrl-C; the same command goes on
  starsieve sky.wu --backend cuda --device 1      insist on the second GPU
  starsieve sky.wu --set chirp_limit=1 --stats    a quick look, and where the time went

Exit status:
  0  success, an overflow included        4  a workunit is unusable
  1  any other failure                    5  a result or checkpoint cannot be written
  2  the command line is wrong            6  the back end that was asked for failed
  3  try again later (BOINC tasks only)   130, 143  stopped by SIGINT, SIGTERM

See also: man starsieve, starsieve-validate, starsieve-wu, starsieve-report)";

// CLI11's own conversion takes "010" for 8, and its ranges let NaN through.
template <typename Target>
CLI::Option* add_number(CLI::App& app, const std::string& names, Target& target, double least,
                        double most, bool whole, const std::string& help) {
  const auto store = [=, &target](const std::string& text) {
    const std::optional<double> value = parse_number(text);
    if (!value || !(*value >= least && *value <= most) || (whole && *value != std::floor(*value))) {
      throw UsageError(fmt::format("{} takes a {}number from {} to {}, not {}",
                                   names.substr(0, names.find(',')), whole ? "whole " : "", least,
                                   most, excerpt(text)));
    }
    target = *value;
  };
  return app.add_option_function<std::string>(names, store, help);
}

CLI::Option* add_path(CLI::App& app, const std::string& names, std::filesystem::path& target,
                      const std::string& help) {
  const auto store = [=, &target](const std::string& text) {
    if (text.empty()) throw UsageError(names + " takes a path, not an empty string");
    target = text;
  };
  return app.add_option_function<std::string>(names, store, help);
}

void choose_simd(const std::string& name, Options& options) {
  if (!find_simd_target(name)) {
    throw UsageError(fmt::format("--simd: this host runs {}, not {}",
                                 fmt::join(simd_targets(), " "), excerpt(name)));
  }
  options.simd_target = name;
}

void declare_files(CLI::App& app, Options& options) {
  app.option_defaults()->group("Files");
  add_path(app, "-o,--output", options.output,
           "The result, or - for standard output. For several workunits, or if it\n"
           "ends in /, a folder that gets NAME.result for each NAME.wu (default: ./)")
      ->type_name("PATH");
  app.add_flag("--force", options.force, "Search even workunits whose result is in the folder");
  add_path(app, "--checkpoint", options.checkpoint,
           "Save progress here, and go on from it. For several workunits, a folder")
      ->type_name("FILE");
  add_number(app, "--checkpoint-seconds", options.checkpoint_seconds, 0, 1e9, false,
             "Time between saves; 0 saves after every batch (default: 60).\n"
             "Without --checkpoint, they go to RESULT.checkpoint")
      ->type_name("S");
}

void declare_search(CLI::App& app, Options& options) {
  BackendOptions& backend = options.backend;
  app.option_defaults()->group("The search");
  app.add_option("--set", options.overrides,
                 "Change a setting of <analysis_cfg>, such as spike_thresh or\n"
                 "chirp_limit. May be repeated. The result's header shows the change")
      ->type_name("FIELD=VALUE")
      ->allow_extra_args(false)
      ->take_all();
  app.add_option_function<std::string>(
         "--backend", [&](const std::string& name) { choose_backend(name, backend); },
         "auto (default): cuda where it works, otherwise cpu\n"
         "cuda: an NVIDIA GPU, or fail\n"
         "cpu: the processor's vector units\n"
         "exact: the judge alone; slow, and the reference for the others")
      ->type_name("NAME");
  add_number(app, "--threads,--nthreads", options.threads, 1, kMostThreads, true,
             "Default: the cores that this process may use")
      ->type_name("N");
  app.add_option_function<std::string>(
         "--device", [&](const std::string& text) { choose_device(text, backend.cuda); },
         "The GPU, from 0, as --list-devices shows (default: the first usable).\n"
         "all: spread the workunits over every usable GPU")
      ->type_name("N|all");
  add_number(app, "--launch-ms", backend.cuda.launch_ms, 0.01, 10000, false,
             "The longest that one launch should hold the GPU (default: 20).\n"
             "Lower keeps a desktop smooth, higher suits a card with no display")
      ->type_name("MS");
  app.add_option_function<std::string>(
         "--simd", [&](const std::string& name) { choose_simd(name, options); },
         "The CPU's instruction set, from --list-simd (default: the best)")
      ->type_name("TARGET");
}

void declare_actions(CLI::App& app, Options& options) {
  app.option_defaults()->group("Messages");
  app.add_flag("-q,--quiet", options.quiet, "Only warnings and errors");
  app.add_flag("--stats", options.stats, "Print counts and the time in each stage on stderr");

  app.option_defaults()->group("Instead of a search");
  const auto action = [&](const char* name, Action chosen, const char* help) {
    const auto store = [&options, chosen, name] {
      if (options.action != Action::search) {
        throw UsageError(fmt::format("{} cannot be combined with another action", name));
      }
      options.action = chosen;
    };
    app.add_flag_callback(name, store, help);
  };
  action("--estimate", Action::estimate, "Print each workunit's rsc_* fields for a BOINC server");
  action("--self-test", Action::self_test, "Check the back end on a generated workunit");
  action("--list-devices", Action::list_devices, "Show the GPUs, and whether each can be used");
  action("--list-simd", Action::list_simd, "Show the instruction sets that this CPU can run");
  app.set_version_flag("--version", program_version(), "Show the version");
  app.set_help_flag("-h,--help", "Show this help");
}

void check_options(const Options& options) {
  try {
    check_overrides(options.overrides);
  } catch (const InputError& error) {
    throw UsageError(error.what());
  }
  const bool reads = options.action == Action::search || options.action == Action::estimate;
  if (!options.workunits.empty()) {
    if (!reads) throw UsageError("--self-test, --list-devices and --list-simd take no workunit");
  } else if (options.action == Action::estimate) {
    throw UsageError("--estimate needs a workunit");
  } else if (!options.output.empty() || !options.checkpoint.empty()) {
    throw UsageError("--output and --checkpoint need a workunit");
  }
}

}  // namespace

std::string program_version() { return "starsieve " PACKAGE_VERSION; }

Options parse_options(const std::vector<std::string>& arguments) {
  Options options;
  CLI::App app(kWorkerDescription, "starsieve");
  app.allow_windows_style_options(false);  // /name is a path
  app.footer(kWorkerFooter);
  app.get_formatter()->column_width(28);
  app.option_defaults()->take_last();  // a volunteer's flags follow the project's
  app.set_help_flag();
  std::vector<std::string> workunits;
  app.add_option("WORKUNIT", workunits, "A workunit, plain or gzipped, or a folder of them")
      ->type_name("")
      ->take_all();
  declare_files(app, options);
  declare_search(app, options);
  declare_actions(app, options);

  std::vector<std::string> reversed = translate_old_flags(arguments);
  std::reverse(reversed.begin(), reversed.end());
  try {
    app.parse(reversed);
  } catch (const CLI::Success& request) {
    options.action = Action::print;
    options.text = request.get_name() == "CallForVersion" ? program_version() + "\n" : app.help();
    return options;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  options.workunits.assign(workunits.begin(), workunits.end());
  options.backend.cuda.time_stages = options.stats;
  check_options(options);
  return options;
}

}  // namespace starsieve
