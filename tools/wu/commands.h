// The subcommands of starsieve-wu, and what the command line tells each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/synth/headers.h"
#include "formats/overrides.h"
#include "formats/workunit_writer.h"
#include "recordings/split_options.h"
#include "tools/common/console.h"
#include "tools/common/values.h"

namespace starsieve::wu {

struct InfoOptions {
  std::vector<std::string> workunits;
  Overrides overrides;
};

// Goes on past a file that cannot be read, and then returns false.
bool run_info(const InfoOptions& options, Console& console);

struct SynthOptions {
  std::string output;
  std::string into;  // a workunit to take the samples and the header from
  std::vector<std::string> signals;
  std::uint64_t seed = 1;
  std::int64_t samples = kProductionSamples;
  synth::Motion motion = synth::Motion::drifting;
  std::string name;
  int bits = 16;
  DataEncoding encoding = DataEncoding::text;
  Overrides overrides;
};

void run_synth(const SynthOptions& options, Console& console);

struct SplitCommand {
  std::vector<std::string> files;  // of one recording
  std::string output;
  SplitOptions options;
};

void run_split(const SplitCommand& command, Console& console);

struct SimulateOptions {
  std::string output;
  double sample_rate = 48e3;
  double frequency = 1420e6;
  double time = 1767225600;  // 2026-01-01
  double seconds = 10;
  std::vector<std::string> tones;
  std::uint64_t seed = 1;
};

void run_simulate(const SimulateOptions& options);

}  // namespace starsieve::wu
