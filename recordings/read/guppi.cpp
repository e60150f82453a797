#include "recordings/read/guppi.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <system_error>
#include <utility>

#include "engine/base/units.h"
#include "formats/text.h"
#include "recordings/read/guppi_stream.h"

namespace starsieve {
namespace {

constexpr std::string_view kFirstEnding = ".0000.raw";
constexpr double kHertzPerMegahertz = 1e6;

// If `path` is STEM.NNNN.raw.
std::optional<std::string> guppi_stem_of(const std::filesystem::path& path) {
  const std::string number = path.stem().extension().string();
  const bool fits = path.extension() == ".raw" && number.size() == 5 &&
                    number.find_first_not_of("0123456789", 1) == std::string::npos;
  return fits ? std::optional(path.stem().stem().string()) : std::nullopt;
}

// In order.
std::vector<std::filesystem::path> files_with_stem_of(const std::filesystem::path& path) {
  std::vector<std::filesystem::path> files = {path};
  const std::optional<std::string> stem = guppi_stem_of(path);
  if (!stem) return files;
  std::error_code unlisted;
  for (const auto& entry : std::filesystem::directory_iterator(
           std::filesystem::absolute(path).parent_path(), unlisted)) {
    const std::filesystem::path name = entry.path().filename();
    if (name != path.filename() && guppi_stem_of(name) == stem) {
      files.push_back(std::filesystem::path(path).replace_filename(name));
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

// "[-]HH:MM:SS.S", or with spaces between.
std::optional<double> read_sexagesimal(std::string_view text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  double value = 0;
  for (const double parts : {1.0, 60.0, 3600.0}) {
    const std::size_t end = std::min(text.find_first_of(": "), text.size());
    const std::optional<double> part = parse_number(text.substr(0, end));
    if (!part) return std::nullopt;
    value += std::abs(*part) / parts;
    if (end == text.size()) break;
    text.remove_prefix(end + 1);
  }
  return sign * value;
}

Telescope read_guppi_telescope(const GuppiHeader& header) {
  const auto angle = [&](std::string_view key, std::string_view in_degrees, double unit) {
    const std::optional<double> degrees = parse_number(header.text(in_degrees));
    const std::optional<double> spelt = read_sexagesimal(header.text(key));
    return spelt || !degrees ? spelt : *degrees / unit;
  };
  Telescope telescope;
  telescope.name = header.text("TELESCOP");
  const std::optional<double> ra = angle("RA_STR", "RA", kDegreesPerHour);
  const std::optional<double> dec = angle("DEC_STR", "DEC", 1);
  const bool unset = ra == 0 && dec == 0;  // as a recorder that hears from no telescope leaves them
  if (ra && dec && !unset && *ra >= 0 && *ra <= 24 && std::abs(*dec) <= 90) {
    telescope.ra = ra;
    telescope.dec = dec;
  }
  const double beam = parse_number(header.text("BMAJ")).value_or(0);
  if (beam >= kNarrowestBeam && beam <= kWidestBeam) telescope.beam_width = beam;
  return telescope;
}

// As Breakthrough Listen's tools take it: this is the first block's, whatever its PKTIDX.
std::optional<double> read_guppi_start(const GuppiHeader& header) {
  constexpr double kModifiedDayOf1970 = kJulianDayOf1970 - 2400000.5;
  const std::optional<double> day = header.number("STT_IMJD");
  if (!day) return std::nullopt;
  return (*day - kModifiedDayOf1970) * kSecondsPerDay + header.number("STT_SMJD").value_or(0) +
         header.number("STT_OFFS").value_or(0);
}

void read_guppi_band(const GuppiHeader& header, Recording& recording) {
  const GuppiLayout layout = header.layout();
  recording.coarse_channels = layout.channels;
  recording.polarisations = layout.polarisations;
  if (layout.frequency) recording.captures[0].frequency = *layout.frequency * kHertzPerMegahertz;
  const double spacing = std::abs(layout.width.value_or(0)) * kHertzPerMegahertz / layout.channels;
  if (!(spacing >= 1 && std::isfinite(spacing))) {
    throw InputError("the GUPPI header has no usable OBSBW, which gives the band and its sense");
  }
  recording.coarse_spacing = spacing;
  // TBIN is often given to a few digits only.
  constexpr double kRounding = 1e-4;
  const double interval = header.number("TBIN").value_or(1 / spacing);
  const bool agree = std::abs(interval * spacing - 1) < kRounding;
  recording.sample_rate = agree ? spacing : 1 / interval;
  if (agree) return;
  recording.warnings.push_back(fmt::format(
      "TBIN gives each coarse channel {:g} samples a second, but OBSBW puts them {:g} Hz apart; "
      "both are taken as they are",
      1 / interval, spacing));
}

// setigen pads even a header that needs no padding. Only the place of the block's end shows it.
void find_needless_padding(GuppiFiles& files) {
  constexpr std::uint64_t kPadding = GuppiHeader::kPadding;
  FileSource& file = *files.first;
  if (!files.header.fills_its_pages() || file.peek(kPadding) != std::string(kPadding, '\0')) return;
  const auto block_ends_at = [&](std::uint64_t position) {
    file.seek(position);
    return position == file.size() || GuppiHeader::begins(file);
  };
  const std::uint64_t end = files.header_bytes + files.header.layout().block_bytes;
  if (block_ends_at(end) || !block_ends_at(end + kPadding)) return;
  files.needless_padding = kPadding;
  files.header_bytes += kPadding;
}

// Two walks through the headers: the first finds the step of PKTIDX, and the second the gaps.
void measure_guppi_files(GuppiFiles& files, Recording& recording) {
  find_needless_padding(files);
  GuppiBlocks first_walk(files);
  while (first_walk.next()) files.step = first_walk.step();
  GuppiBlocks blocks(files);
  std::uint64_t samples = 0;
  while (blocks.next()) {
    if (blocks.lost_samples() > 0) {
      recording.captures.push_back(
          {.first_sample = samples, .lost_samples = blocks.lost_samples()});
    }
    samples += blocks.layout().samples() - blocks.repeated_samples();
  }
  const std::vector<std::string> warnings = blocks.warnings();
  if (samples == 0) throw InputError("it holds no whole GUPPI block: " + warnings.at(0));
  recording.warnings.insert(recording.warnings.end(), warnings.begin(), warnings.end());
  recording.end_sample = samples;
  recording.read_apart = !blocks.layout().time_first;
}

// PKTIDX shows the gap too, unless the writer leaves it out or there are too few blocks to tell.
void warn_of_missing_files(Recording& recording) {
  const auto number = [&](std::size_t i) {
    return std::stoi(recording.files[i].stem().extension().string().substr(1));
  };
  for (std::size_t i = 1; i < recording.files.size(); ++i) {
    if (number(i) == number(i - 1) + 1) continue;
    recording.warnings.push_back(fmt::format(
        "a file is missing before {}; times from there on are right only if PKTIDX shows the gap",
        recording.files[i].filename().string()));
  }
}

void describe_guppi_files(const std::filesystem::path& given, Recording& recording) {
  const std::filesystem::path& first = recording.files.front();
  recording.name = guppi_stem_of(given).value_or("");
  if (recording.files.size() > 1) {
    recording.notes.push_back(fmt::format("the recording is {} files, {} to {}",
                                          recording.files.size(), first.filename().string(),
                                          recording.files.back().filename().string()));
  }
  if (!recording.name.empty() && !first.string().ends_with(kFirstEnding)) {
    recording.warnings.push_back(fmt::format(
        "{}{} is not there. The header's time may be that of its start: if so, give --time",
        recording.name, kFirstEnding));
  }
  warn_of_missing_files(recording);
}

}  // namespace

bool looks_like_guppi(ByteSource& source) {
  return GuppiHeader::begins(source) && !source.peek(9).starts_with("SIMPLE  =");  // that is FITS
}

bool holds_guppi_cards(ByteSource& source) {
  constexpr std::size_t kUsualHeader = 16 << 10;
  return source.peek(kUsualHeader).find("BLOCSIZE=") != std::string_view::npos;
}

std::optional<std::filesystem::path> first_guppi_file_of(const std::filesystem::path& path) {
  const std::filesystem::path first = path.string().append(kFirstEnding);
  std::error_code unknown;
  if (path == "-" || std::filesystem::exists(path, unknown)) return std::nullopt;
  return std::filesystem::exists(first, unknown) ? std::optional(first) : std::nullopt;
}

Recording open_guppi(const std::filesystem::path& path, std::shared_ptr<FileSource> source) {
  Recording recording;
  std::vector<std::filesystem::path> later;
  if (path != "-" && source->size()) {
    recording.files = files_with_stem_of(path);
    later.assign(recording.files.begin() + 1, recording.files.end());
    source = std::make_shared<FileSource>(recording.files.front());
    describe_guppi_files(path, recording);
  }
  const std::optional<GuppiHeader> header = GuppiHeader::read(*source);
  if (!header) {
    throw InputError(
        "it does not begin with a whole GUPPI header: cards of 80 characters up to END");
  }
  read_guppi_band(*header, recording);
  recording.captures[0].time = read_guppi_start(*header);
  recording.telescope = read_guppi_telescope(*header);
  recording.source_name = header->text("SRC_NAME");

  GuppiFiles files{source, std::move(later), *header, source->position()};
  if (source->size()) measure_guppi_files(files, recording);
  recording.open_stream = [files](const Recording& opened, IndexRange channels) {
    return open_guppi_stream(files, channels, opened.captures.front());
  };
  return recording;
}

}  // namespace starsieve
