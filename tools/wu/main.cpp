// starsieve-wu: describes, generates and splits workunits.
#include <CLI/CLI.hpp>
#include <cstdio>
#include <functional>

#include "config.h"
#include "engine/base/limits.h"
#include "engine/base/program.h"
#include "formats/output_file.h"
#include "tools/common/exit_status.h"
#include "tools/common/flag_readers.h"
#include "tools/common/split_flags.h"
#include "tools/wu/commands.h"
#include "tools/wu/help.h"

namespace starsieve::wu {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

CLI::App* add_info(CLI::App& parent, InfoOptions& options) {
  CLI::App& app =
      *parent.add_subcommand("info", "Show what a workunit holds and how it is searched");
  app.add_option("WORKUNIT", options.workunits, "Plain or gzipped")->type_name("FILE")->required();
  add_overrides(app, options.overrides);
  return app.footer(kInfoHelp);
}

CLI::App* add_synth(CLI::App& parent, SynthOptions& options) {
  CLI::App& app = *parent.add_subcommand("synth", "Make a workunit of seeded noise and signals");
  app.add_option("-o,--output", options.output, "The workunit to write")
      ->type_name("FILE")
      ->required();
  add_list(app, "--signal", options.signals, "SIGNAL", "Add a signal");
  CLI::Option* into = app.add_option("--into", options.into, "Start from this workunit, not noise")
                          ->type_name("FILE");
  app.add_option("--seed", options.seed, "Of the noise")->capture_default_str();
  app.add_option("--samples", options.samples, "Fewer make the band narrower; it lasts 107 s")
      ->check(CLI::Range(kFewestSamples, limits::kSamples))
      ->capture_default_str()
      ->excludes(into);
  add_read(app, "--motion", options.motion,
           either("drifting", synth::Motion::drifting, "tracking", synth::Motion::tracking),
           "drifting|tracking", "Gaussians need the default, drifting")
      ->excludes(into);
  app.add_option("--name", options.name, "The workunit's name in its header");
  add_storage(app, options.bits, std::to_string(options.bits), options.encoding);
  add_overrides(app, options.overrides);
  return app.footer(kSynthHelp);
}

CLI::App* add_split(CLI::App& parent, SplitCommand& command) {
  CLI::App& app = *parent.add_subcommand("split", "Cut an I/Q recording into workunits");
  app.add_option("RECORDING", command.files, "See below")->type_name("FILE")->required();
  app.add_option("-o,--output", command.output, "Gets the *.wu files")
      ->type_name("DIR")
      ->required();
  add_split_flags(app, command.options);
  return app.footer(std::string(kRecordingHelp) + "\n\n" + kSplitHelp);
}

CLI::App* add_simulate(CLI::App& parent, SimulateOptions& options) {
  CLI::App& app = *parent.add_subcommand("simulate", "Make a SigMF recording of noise and tones");
  app.add_option("-o,--output", options.output, "Writes NAME.sigmf-meta and NAME.sigmf-data")
      ->type_name("NAME")
      ->required();
  add_list(app, "--tone", options.tones, "TONE", "Add a tone");
  add_read(app, "--seconds", options.seconds, read_number, "S", "Default: 10");
  add_read(app, "--sample-rate,--rate", options.sample_rate, read_hertz, "HZ", "Default: 48k");
  add_read(app, "--frequency,--freq", options.frequency, read_hertz, "HZ", "Default: 1420M");
  add_read(app, "--time", options.time, read_time_or_now, "UTC", "Default: 2026-01-01T00:00:00Z");
  app.add_option("--seed", options.seed, "Of the noise")->capture_default_str();
  return app.footer(kSimulateHelp);
}

int run_command(int argc, char** argv, Console& console) {
  CLI::App app("Makes and describes workunits for Starsieve.", "starsieve-wu");
  app.allow_windows_style_options(false);  // /name is a path
  app.set_version_flag("--version", "starsieve-wu " PACKAGE_VERSION);
  app.require_subcommand(1);
  InfoOptions info;
  SynthOptions synth;
  SplitCommand split;
  SimulateOptions simulate;
  const CLI::App* info_command = add_info(app, info);
  const CLI::App* synth_command = add_synth(app, synth);
  const CLI::App* split_command = add_split(app, split);
  const CLI::App* simulate_command = add_simulate(app, simulate);
  app.footer(kMainHelp);
  try {
    app.parse(argc, argv);
    for (const Overrides& overrides : {info.overrides, synth.overrides, split.options.overrides}) {
      check_overrides(overrides);
    }
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const std::runtime_error& error) {
    console.say(std::string(error.what()) + " (see --help)");
    return kExitUsage;
  }

  if (info_command->parsed() && !run_info(info, console)) return kExitFailure;
  if (synth_command->parsed()) run_synth(synth, console);
  if (split_command->parsed()) run_split(split, console);
  if (simulate_command->parsed()) run_simulate(simulate);
  if (std::fflush(stdout) != 0) throw OutputError("cannot write to standard output");
  return 0;
}

}  // namespace
}  // namespace starsieve::wu

int main(int argc, char** argv) {
  starsieve::start_program(argc, argv);
  starsieve::Console console("starsieve-wu");
  try {
    return starsieve::wu::run_command(argc, argv, console);
  } catch (const starsieve::UsageError& error) {
    console.say(error.what());
    return starsieve::wu::kExitUsage;
  } catch (const std::bad_alloc&) {
    console.say("out of memory");
    return starsieve::wu::kExitFailure;
  } catch (const std::exception& error) {
    console.say(error.what());
    return starsieve::wu::kExitFailure;
  }
}
