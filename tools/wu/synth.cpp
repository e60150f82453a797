#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/synth/inject.h"
#include "engine/synth/noise.h"
#include "formats/header_text.h"
#include "formats/text.h"
#include "formats/workunit.h"
#include "tools/wu/commands.h"

namespace starsieve::wu {
namespace {

Workunit noise_workunit(const SynthOptions& options) {
  WorkunitHeader header = synth::make_header(options.motion, options.samples);
  header.name = options.name.empty() ? fmt::format("synthetic.{}", options.seed) : options.name;
  header.wu_bits_per_sample = options.bits;
  const HeaderText text(header, options.overrides);
  return {text.header, text.xml, synth::make_noise(options.samples, options.seed), {}};
}

// It gets another name, so that what is found in it is not taken for real.
Workunit real_workunit(const SynthOptions& options) {
  if (options.bits < 8) {
    throw InputError("--into needs --bits 8 or 16: rounding to fewer would remove weak signals");
  }
  Workunit workunit = read_workunit(options.into, options.overrides);
  Element element = parse_header_xml(workunit.header_xml);
  element.make("name").text =
      options.name.empty() ? workunit.header.name + ".injected" : printable(options.name);
  element.make("group_info/splitter_cfg/wu_bits_per_sample").text = std::to_string(options.bits);
  workunit.header_xml = to_xml(element);
  return workunit;
}

Kind kind_named(const Property& first) {
  for (const Kind kind : kKinds) {
    if (first.key == name_of(kind) && first.value.empty()) return kind;
  }
  throw InputError("it has to start with spike, autocorr, gaussian, pulse or triplet");
}

void set_property(const Property& property, const WorkunitHeader& header,
                  synth::Injection& signal) {
  const auto& [key, value] = property;
  const Kind kind = signal.kind;
  if (key == "power") {
    signal.power = read_number(key, value);
  } else if (key == "offset" && kind != Kind::autocorr) {
    signal.offset = read_hertz(key, value);
  } else if (key == "freq" && kind != Kind::autocorr) {
    signal.offset = read_hertz(key, value) - header.base;
  } else if (key == "drift") {
    signal.drift = read_number(key, value);
  } else if (key == "time") {
    signal.time = read_number(key, value);
  } else if (key == "fft_len") {
    signal.fft_len = static_cast<int>(std::clamp(read_number(key, value), -1.0, 1e9));
  } else if (key == "period" && (kind == Kind::pulse || kind == Kind::triplet)) {
    signal.period = read_number(key, value);
  } else if (key == "delay" && kind == Kind::autocorr) {
    signal.delay = read_number(key, value);
  } else if (key == "steady" && value.empty() && kind == Kind::spike) {
    signal.steady = true;
  } else {
    throw InputError(fmt::format("{}s have no property {}", name_of(kind), excerpt(key)));
  }
}

synth::Injection read_signal(const std::string& text, const SearchPlan& plan, int index) {
  const std::vector<Property> properties = read_properties(text);
  synth::Injection signal{.kind = kind_named(properties.front()), .power = NAN};
  // Unless told where, signals keep apart, and the first six are at the centres of even short bins.
  const int round = index / 6 % 4;
  signal.offset = plan.header.sample_rate * (8 + index % 6 * 4 + round) / 64;
  // A spectrum reports only its highest spike, and a Gaussian in the middle may be higher.
  if (signal.kind == Kind::spike) signal.time = plan.quantities.duration / 5;
  for (const Property& property : std::span(properties).subspan(1)) {
    set_property(property, plan.header, signal);
  }
  if (std::isnan(signal.power)) signal.power = 1.5 * synth::threshold_power(plan, signal);
  return signal;
}

std::string describe_signal(const SearchPlan& plan, const synth::Injection& signal) {
  std::string text =
      fmt::format("{},power={:.4g},fft_len={},time={:.4f},drift={}", name_of(signal.kind),
                  signal.power, signal.fft_len, signal.time.value_or(0), signal.drift);
  if (signal.kind == Kind::autocorr) return text + fmt::format(",delay={:.8g}", signal.delay);
  text += fmt::format(",freq={:.4f}", plan.header.base + signal.offset);
  if (signal.period > 0) text += fmt::format(",period={:.8g}", signal.period);
  return signal.steady ? text + ",steady" : text;
}

void scale_for_packing(std::vector<Sample>& samples, int bits) {
  double energy = 0;
  float highest = 0;
  for (const Sample& sample : samples) {
    energy += std::norm(sample);
    highest = std::max({highest, std::abs(sample.real()), std::abs(sample.imag())});
  }
  if (energy == 0) return;
  float gain = best_noise_sigma(bits) / std::sqrt(energy / (2.0 * samples.size()));
  if (bits == 16) gain = std::min(gain, 126 / highest);  // 256 levels leave room to clip nothing
  for (Sample& sample : samples) sample *= gain;
}

// Real samples sit on a few levels, and plain rounding would put them back there, signal gone.
void dither(std::vector<Sample>& samples, std::uint64_t seed) {
  synth::Random random(seed);
  for (Sample& sample : samples) {
    const double real = random.uniform(-0.5, 0.5);
    sample += Sample(real, random.uniform(-0.5, 0.5));
  }
}

}  // namespace

void run_synth(const SynthOptions& options, Console& console) {
  Workunit workunit = options.into.empty() ? noise_workunit(options) : real_workunit(options);
  for (const std::string& warning : workunit.warnings) console.warn(options.into + ": " + warning);
  const SearchPlan plan(workunit.header);
  const double fastest = std::abs(plan.chirp_rate(plan.schedule.steps.back()));

  std::string listing;
  int index = 0;
  for (const std::string& text : options.signals) {
    try {
      const auto signal = synth::inject(plan, read_signal(text, plan, index++), workunit.samples);
      listing += describe_signal(plan, signal) + '\n';
      if (std::abs(signal.drift) > fastest + plan.schedule.chirp_unit) {
        console.warn(fmt::format("{} drifts faster than the {:.4g} Hz/s searched", text, fastest));
      }
    } catch (const InputError& error) {
      throw InputError(fmt::format("--signal {}: {}", text, error.what()));
    }
  }
  scale_for_packing(workunit.samples, options.bits);
  if (!options.into.empty()) dither(workunit.samples, options.seed);
  write_workunit(options.output, workunit.header_xml, workunit.samples, options.encoding);
  const bool stdout_taken = options.output == "-" || options.output == "/dev/stdout";
  fmt::print(stdout_taken ? stderr : stdout, "{}", listing);
}

}  // namespace starsieve::wu
