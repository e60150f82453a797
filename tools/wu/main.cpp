// starsieve-wu: describes, generates and splits workunits.
#include <CLI/CLI.hpp>
#include <chrono>
#include <cstdio>
#include <functional>

#include "config.h"
#include "engine/base/limits.h"
#include "engine/base/program.h"
#include "formats/iso_time.h"
#include "formats/output_file.h"
#include "formats/text.h"
#include "tools/wu/commands.h"
#include "tools/wu/help.h"

namespace starsieve::wu {
namespace {

constexpr int kExitFailure = 1;
constexpr int kExitUsage = 2;

// An option whose text goes through read(flag, text).
template <typename Value, typename Read>
CLI::Option* add_read(CLI::App& app, const std::string& names, Value& value, Read read,
                      const std::string& type, const std::string& help) {
  const auto store = [&value, read, flag = names.substr(0, names.find(','))](
                         const std::string& text) { value = read(flag, text); };
  return app.add_option_function<std::string>(names, store, help)->type_name(type);
}

double read_time_or_now(std::string_view name, std::string_view text) {
  const std::chrono::duration<double> now = std::chrono::system_clock::now().time_since_epoch();
  return text == "now" ? now.count() : read_time(name, text);
}

auto number_within(double low, double high) {
  return [=](const std::string& name, std::string_view text) {
    const double value = read_number(name, text);
    if (value >= low && value <= high) return value;
    throw InputError(name + " has to be from " + plain_number(low) + " to " + plain_number(high));
  };
}

template <typename Value>
auto either(const char* first_name, Value first, const char* second_name, Value second) {
  return [=](const std::string& name, std::string_view text) {
    if (text == first_name) return first;
    if (text == second_name) return second;
    throw InputError(name + " has to be " + first_name + " or " + second_name);
  };
}

void add_list(CLI::App& app, const std::string& name, std::vector<std::string>& values,
              const std::string& type, const std::string& help) {
  app.add_option(name, values, help + "; may be repeated")
      ->type_name(type)
      ->allow_extra_args(false);
}

void add_overrides(CLI::App& app, Overrides& overrides) {
  add_list(app, "--set", overrides, "FIELD=VALUE", "Change an analysis setting");
}

void add_storage(CLI::App& app, int& bits, DataEncoding& encoding) {
  app.add_option("--bits", bits, "Bits in a complex sample")
      ->check(CLI::IsMember({2, 4, 8, 16}))
      ->capture_default_str();
  add_read(app, "--encoding", encoding,
           either("text", DataEncoding::text, "binary", DataEncoding::binary), "text|binary",
           encoding == DataEncoding::text ? "Default: text" : "Default: binary");
}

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
  add_storage(app, options.bits, options.encoding);
  add_overrides(app, options.overrides);
  return app.footer(kSynthHelp);
}

void add_telescope(CLI::App& app, Telescope& telescope) {
  app.add_option("--telescope", telescope.name, "Its name (default: SigMF's core:hw)");
  add_read(app, "--ra", telescope.ra, number_within(0, 24), "HOURS",
           "Right ascension at the start (default: 0)");
  add_read(app, "--dec", telescope.dec, number_within(-90, 90), "DEGREES",
           "Declination (default: 0)");
  add_read(app, "--beam-width", telescope.beam_width, number_within(1e-4, 180), "DEGREES",
           "At half power (default: 1)");
  app.add_flag("--drift-scan", telescope.drift_scan,
               "The dish is fixed and the sky turns (default: it stares at one spot)");
}

CLI::App* add_split(CLI::App& parent, SplitOptions& options) {
  CLI::App& app = *parent.add_subcommand("split", "Cut an I/Q recording into workunits");
  RecordingFlags& flags = options.flags;
  app.add_option("RECORDING", options.recording, "See below")->type_name("FILE")->required();
  app.add_option("-o,--output", options.output, "Gets the *.wu files")
      ->type_name("DIR")
      ->required();
  app.add_option("--format", flags.format,
                 "cf32, ci16, ci8, cu8, another SigMF type, wav or sigmf");
  add_read(app, "--sample-rate,--rate", flags.sample_rate, read_hertz, "HZ",
           "Complex samples a second");
  add_read(app, "--frequency,--freq", flags.frequency, read_hertz, "HZ",
           "On the sky, at the centre of the band");
  add_read(app, "--time", flags.time, read_time_or_now, "UTC",
           "Of the first sample: 2026-03-01T21:30:00Z, or now");
  app.add_flag("--swap-iq", options.swap_iq, "Q comes first, which mirrors the band");
  add_read(app, "--band", options.band, read_band, "LOW:HIGH", "Keep only these sky frequencies");
  add_telescope(app, options.telescope);
  app.add_option("--name", options.name, "Starts each workunit's name (default: the recording's)");
  add_storage(app, options.bits, options.encoding);
  add_overrides(app, options.overrides);
  return app.footer(kSplitHelp);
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
  app.set_version_flag("--version", "starsieve-wu " PACKAGE_VERSION);
  app.require_subcommand(1);
  InfoOptions info;
  SynthOptions synth;
  SplitOptions split;
  SimulateOptions simulate;
  const CLI::App* info_command = add_info(app, info);
  const CLI::App* synth_command = add_synth(app, synth);
  const CLI::App* split_command = add_split(app, split);
  const CLI::App* simulate_command = add_simulate(app, simulate);
  app.footer(kMainHelp);
  try {
    app.parse(argc, argv);
    for (const Overrides& overrides : {info.overrides, synth.overrides, split.overrides}) {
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
  } catch (const std::exception& error) {
    console.say(error.what());
    return starsieve::wu::kExitFailure;
  }
}
