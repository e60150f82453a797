#include "recordings/recording.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "formats/text.h"
#include "recordings/sigmf.h"
#include "recordings/tar.h"
#include "recordings/wav.h"

namespace starsieve {
namespace {

constexpr double kLowestRate = 1;
constexpr double kHighestRate = 640e6;  // 65,536 channels, which fit the memory promised

SampleType raw_type(const std::filesystem::path& path, const std::string& format) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kOtherNames = {
      {{"cfile", "cf32"},
       {"fc32", "cf32"},
       {"cs16", "ci16"},
       {"sc16", "ci16"},
       {"cs8", "ci8"},
       {"sc8", "ci8"}}};
  std::string name = format;
  if (name.empty() && path.has_extension()) name = path.extension().string().substr(1);
  for (const auto& [other, usual] : kOtherNames) {
    if (name == other) name = usual;
  }
  if (const auto type = sample_type_named(name)) return *type;
  throw InputError(fmt::format(
      "{}: give --format cf32 (GNU Radio), ci16, ci8 (HackRF) or cu8 (rtl_sdr)",
      format.empty() ? "it is neither SigMF nor WAV, and its name does not tell its sample type"
                     : "there is no format " + excerpt(format)));
}

Recording open_by_format(const std::filesystem::path& path, const std::string& format) {
  if (format.empty() || format == "sigmf") {
    if (const auto metadata = sigmf_metadata_of(path)) return open_sigmf(*metadata);
  }
  auto source = std::make_unique<ByteSource>(path);
  if (source->peek(1).empty()) throw InputError("the recording is empty");
  if (format == "wav" || (format.empty() && looks_like_wav(*source))) {
    return open_wav(std::move(source));
  }
  if (format == "sigmf" || (format.empty() && looks_like_tar(*source))) {
    return open_sigmf_archive(path, std::move(source));
  }
  if (format.empty() && source->peek(3) == "\x1f\x8b\x08") {
    throw InputError(
        "the recording is gzipped: pipe it in with `gzip -dc FILE | starsieve-wu split -`");
  }
  Recording recording;
  recording.source = std::move(source);
  recording.type = raw_type(path, format);
  return recording;
}

// --time moves every capture, so that the gaps between them stay.
void apply_flags(const RecordingFlags& flags, Recording& recording) {
  if (flags.sample_rate) recording.sample_rate = flags.sample_rate;
  const std::optional<double> stated_start = recording.captures.front().time;
  for (Capture& capture : recording.captures) {
    if (flags.frequency) capture.frequency = flags.frequency;
    if (flags.time && stated_start && capture.time) *capture.time += *flags.time - *stated_start;
  }
  if (flags.time) recording.captures.front().time = flags.time;
}

void require_facts(const Recording& recording) {
  std::string missing;
  const auto require = [&](bool known, std::string_view how) {
    if (!known) missing += fmt::format("{} {}", missing.empty() ? "" : ",", how);
  };
  require(recording.sample_rate.has_value(), "its sample rate (give --sample-rate HZ)");
  require(recording.captures.front().frequency.has_value(),
          "its centre frequency (give --frequency HZ)");
  require(recording.captures.front().time.has_value(),
          "when it began (give --time YYYY-MM-DDThh:mm:ssZ)");
  if (!missing.empty()) throw InputError("the recording does not say" + missing);
}

// A capture that states no frequency or time carries on from the one before.
void link_captures(std::vector<Capture>& captures, double rate) {
  const double jitter = std::max(1e-3, 2 / rate);  // s; time stamps are rounded
  for (std::size_t i = 1; i < captures.size(); ++i) {
    const Capture& last = captures[i - 1];
    Capture& next = captures[i];
    const double due = last.time.value_or(0) + (next.first_sample - last.first_sample) / rate;
    const double time = next.time.value_or(due + next.lost_samples / rate);
    if (!next.frequency) next.frequency = last.frequency;
    next.continues = next.frequency == last.frequency && next.lost_samples == 0 &&
                     std::abs(time - due) <= jitter;
    next.time = next.continues ? due : time;
  }
}

}  // namespace

Recording open_recording(const std::filesystem::path& path, const RecordingFlags& flags) {
  Recording recording = open_by_format(path, flags.format);
  recording.name = path == "-" ? "stdin" : path.stem().string();
  apply_flags(flags, recording);
  require_facts(recording);
  const double rate = recording.sample_rate.value_or(0);
  if (!(rate >= kLowestRate && rate <= kHighestRate)) {
    throw InputError(fmt::format("the sample rate is {:g} Hz, outside the limits of {:g} to {:g}",
                                 rate, kLowestRate, kHighestRate));
  }
  link_captures(recording.captures, rate);
  return recording;
}

}  // namespace starsieve
