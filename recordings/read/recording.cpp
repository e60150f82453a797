#include "recordings/read/recording.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/iso_time.h"
#include "formats/paths.h"
#include "formats/text.h"
#include "recordings/read/archive.h"
#include "recordings/read/file_name.h"
#include "recordings/read/foreign_formats.h"
#include "recordings/read/guppi.h"
#include "recordings/read/plain_stream.h"
#include "recordings/read/sigmf.h"
#include "recordings/read/wav.h"

namespace starsieve {
namespace {

constexpr double kLowestRate = 1;
constexpr double kHighestRate = 640e6;  // 65,536 channels, which fit the memory promised

[[noreturn]] void refuse_foreign(std::string_view format) {
  throw InputError(
      fmt::format("it is {}, which is not read as a recording. Starsieve reads SigMF, WAV, GUPPI "
                  "RAW and headerless I/Q",
                  format));
}

SampleType raw_type(ByteSource& source, const std::string& format, const NameFacts& name) {
  if (const auto type = format.empty() ? name.type : raw_type_named(format)) return *type;
  if (format.empty() && looks_like_vdif(source)) refuse_foreign("VDIF");
  if (format.empty() && holds_guppi_cards(source)) {
    throw InputError("it holds GUPPI cards, but does not begin with one: its start is damaged");
  }
  throw InputError(fmt::format(
      "{}: give --format cf32 (GNU Radio), ci16, ci8 (HackRF) or cu8 (rtl_sdr)",
      format.empty()
          ? "it is not SigMF, WAV or GUPPI RAW, and its name does not tell its sample type"
          : "there is no format " + excerpt(format)));
}

Recording open_raw(const std::filesystem::path& path, std::shared_ptr<FileSource> source,
                   const std::string& format, const NameFacts& name) {
  Recording recording;
  std::optional<std::string_view> foreign = foreign_format(path, *source);
  if (foreign && format.empty()) refuse_foreign(*foreign);
  const SampleType type = raw_type(*source, format, name);
  if (looks_like_guppi(*source)) foreign = "GUPPI RAW";
  if (looks_like_wav(*source)) foreign = "WAV";
  if (foreign) {
    recording.warnings.push_back(fmt::format(
        "it looks like {}, but is read as plain {} because --format says so", *foreign, format));
  }
  recording.type_is_from_name = format.empty() && name.sample_rate;
  const std::optional<std::uint64_t> size = source->size();
  hold_plain_samples(recording, {std::move(source), type, size});
  return recording;
}

Recording open_file(const std::filesystem::path& path, std::shared_ptr<FileSource> source,
                    const RecordingFlags& flags, const NameFacts& name) {
  const auto is = [&](std::string_view format, bool (*looks_like)(ByteSource&)) {
    return flags.format == format || (flags.format.empty() && looks_like(*source));
  };
  if (source->peek(1).empty()) throw InputError("the recording is empty");
  if (is("wav", looks_like_wav)) return open_wav(std::move(source), flags.sample_rate.has_value());
  if (is("guppi", looks_like_guppi)) return open_guppi(path, std::move(source));
  // The oldest kind of tar file has no mark.
  if (is("sigmf", looks_like_archive) || (flags.format.empty() && extension_of(path) == "sigmf")) {
    return open_sigmf_archive(source);
  }
  return open_raw(path, std::move(source), flags.format, name);
}

Recording open_by_format(const std::filesystem::path& path, const RecordingFlags& flags,
                         const NameFacts& name) {
  if (flags.format.empty() || flags.format == "sigmf") {
    if (const auto metadata = sigmf_metadata_of(path)) return open_sigmf(*metadata);
  }
  const std::filesystem::path file = first_guppi_file_of(path).value_or(path);
  const auto source = std::make_shared<FileSource>(file);
  Recording recording = open_file(file, source, flags, name);
  if (recording.files.empty() && file != "-" && source->size()) recording.files = {file};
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

void fill_gaps_from_name(const NameFacts& name, Recording& recording) {
  std::string taken = recording.type_is_from_name ? "the sample type" : "";
  const auto take = [&](std::optional<double>& fact, std::optional<double> named, auto describe) {
    if (fact || !named) return false;
    fact = named;
    taken += (taken.empty() ? "" : ", ") + describe(*named);
    return true;
  };
  Capture& first = recording.captures.front();
  take(first.frequency, name.frequency,
       [](double hertz) { return "the frequency " + plain_number(hertz) + " Hz"; });
  take(recording.sample_rate, name.sample_rate,
       [](double hertz) { return "the sample rate " + plain_number(hertz) + " Hz"; });
  if (take(first.time, name.time, [](double time) { return "the time " + format_time(time); }) &&
      name.local_time) {
    recording.warnings.emplace_back(
        "the file's name gives a local time, which was read in this computer's time zone; if it "
        "was recorded in another, give --time");
  }
  if (name.is_audio) {
    recording.warnings.emplace_back(
        "by its name, the file is the receiver's audio and not I/Q: its frequencies will be wrong");
  }
  if (!taken.empty()) recording.notes.push_back("taken from the file's name: " + taken);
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

void check_tuning(Recording& recording) {
  const double rate = recording.sample_rate.value_or(0);
  if (!(rate >= kLowestRate && rate <= kHighestRate)) {
    throw InputError(fmt::format("the sample rate is {:g} Hz, outside the limits of {:g} to {:g}",
                                 rate, kLowestRate, kHighestRate));
  }
  for (const Capture& capture : recording.captures) {
    if (!capture.frequency || *capture.frequency >= recording.width() / 2) continue;
    recording.warnings.push_back(fmt::format(
        "the centre frequency, {} Hz, is below half the sample rate, so channels below 0 Hz are "
        "left out; is --frequency right? A plain number is in hertz: write 1420.4M for megahertz",
        *capture.frequency));
    break;
  }
}

}  // namespace

double Recording::coarse_width() const {
  const double rate = sample_rate.value_or(0);
  return coarse_spacing > 0 ? std::min(rate, coarse_spacing) : rate;
}

Recording open_recording(const std::filesystem::path& path, const RecordingFlags& flags) {
  const NameFacts name = read_file_name(path);
  Recording recording = open_by_format(path, flags, name);
  if (recording.name.empty()) recording.name = name.stem;
  apply_flags(flags, recording);
  fill_gaps_from_name(name, recording);
  require_facts(recording);
  check_tuning(recording);
  return recording;
}

}  // namespace starsieve
