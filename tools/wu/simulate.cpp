#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/synth/noise.h"
#include "engine/synth/tone.h"
#include "formats/iso_time.h"
#include "formats/output_file.h"
#include "formats/text.h"
#include "tools/wu/commands.h"

namespace starsieve::wu {
namespace {

struct SkyTone {
  synth::Tone tone;
  double amplitude = 0;    // in noise of power 1
  std::int64_t first = 0;  // sample
  std::int64_t end = 0;
};

SkyTone read_tone(const std::string& text, const SimulateOptions& options) {
  const double rate = options.sample_rate;
  synth::Tone tone{rate, 0, 0};
  double snr = 10;
  double start = 0;
  double end = options.seconds;
  for (const auto& [key, value] : read_properties(text)) {
    const std::string name = "--tone " + key;
    if (key == "freq") {
      tone.offset = read_hertz(name, value) - options.frequency;
    } else if (key == "offset") {
      tone.offset = read_hertz(name, value);
    } else if (key == "drift") {
      tone.drift = read_number(name, value);
    } else if (key == "snr") {
      snr = read_number(name, value);
    } else if (key == "start") {
      start = std::clamp(read_number(name, value), 0.0, options.seconds);
    } else if (key == "end") {
      end = std::clamp(read_number(name, value), 0.0, options.seconds);
    } else {
      throw InputError(fmt::format("--tone {}: there is no property {}", text, excerpt(key)));
    }
  }
  const auto require = [&](bool holds, std::string_view otherwise) {
    if (!holds) throw InputError(fmt::format("--tone {}: {}", text, otherwise));
  };
  require(snr > 0 && snr < 1e30, "snr has to be above 0, and below 1e30");
  require(start < end, "it ends before it starts");
  for (const double time : {start, end}) {
    require(std::abs(tone.offset + tone.drift * time) <= rate / 2, "it lies outside the band");
  }
  return {tone, std::sqrt(snr / rate), std::llround(start * rate), std::llround(end * rate)};
}

// The generator makes workunit samples, which are the conjugate of I/Q.
std::string to_ci16(std::span<const Sample> samples, double gain) {
  std::string bytes;
  for (const Sample& sample : samples) {
    for (const float part : {sample.real(), -sample.imag()}) {
      const auto code = static_cast<std::uint16_t>(std::lround(part * gain));
      bytes += {static_cast<char>(code), static_cast<char>(code >> 8)};
    }
  }
  return bytes;
}

void write_sky(const SimulateOptions& options, std::span<const SkyTone> tones, OutputFile& file) {
  constexpr std::int64_t kPiece = 1 << 16;
  double highest = 8;  // more than the noise ever reaches
  for (const SkyTone& tone : tones) highest += tone.amplitude;
  synth::Random random(options.seed);
  const std::int64_t total = std::llround(options.seconds * options.sample_rate);
  for (std::int64_t first = 0; first < total; first += kPiece) {
    std::vector<Sample> samples(std::min(kPiece, total - first));
    for (Sample& sample : samples) sample = random.noise();
    for (const SkyTone& tone : tones) {
      const std::int64_t from = std::max(tone.first, first);
      const std::int64_t to = std::min(tone.end, first + std::ssize(samples));
      if (from >= to) continue;
      add_tone(tone.tone, tone.amplitude, std::span(samples).subspan(from - first, to - from),
               from);
    }
    file.write(to_ci16(samples, 32000 / highest));
  }
}

constexpr std::string_view kSimulatedMetadata = R"({{
  "global": {{
    "core:version": "1.0.0",
    "core:datatype": "ci16_le",
    "core:sample_rate": {},
    "core:hw": "Simulated",
    "core:recorder": "starsieve-wu simulate"
  }},
  "captures": [
    {{"core:sample_start": 0, "core:frequency": {}, "core:datetime": "{}"}}
  ],
  "annotations": []
}}
)";

}  // namespace

void run_simulate(const SimulateOptions& options) {
  constexpr double kMostSamples = 1e13;
  if (options.sample_rate < 1) throw InputError("--sample-rate has to be at least 1 Hz");
  const double samples = options.seconds * options.sample_rate;
  if (!(samples >= 1 && samples <= kMostSamples)) {
    throw InputError(fmt::format("--seconds has to give 1 to {:g} samples", kMostSamples));
  }
  std::vector<SkyTone> tones;
  tones.reserve(options.tones.size());
  for (const std::string& text : options.tones) tones.push_back(read_tone(text, options));

  std::filesystem::path base = options.output;
  if (base.extension().string().starts_with(".sigmf")) base.replace_extension();
  OutputFile data(base.string() + ".sigmf-data");
  OutputFile metadata(base.string() + ".sigmf-meta");
  write_sky(options, tones, data);
  metadata.write(fmt::format(kSimulatedMetadata, options.sample_rate, options.frequency,
                             format_time(options.time)));
  data.commit();
  metadata.commit();
  fmt::print("Wrote {0}.sigmf-meta and {0}.sigmf-data.\n", printable(base.string()));
}

}  // namespace starsieve::wu
