#include "recordings/workunit_folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/plan/plan.h"
#include "formats/header_text.h"
#include "formats/iso_time.h"
#include "formats/output_file.h"
#include "formats/text.h"

namespace starsieve {
namespace {

// The first `most` bytes or fewer, without cutting a character in two.
std::string shortened(std::string_view text, std::size_t most) {
  std::string kept = printable(trim(text));
  while (most < kept.size() && (kept[most] & 0xc0) == 0x80) --most;
  return kept.substr(0, most);
}

// Neither hidden from DIR/*.wu, nor taken for an option, nor in another folder.
std::string file_prefix(std::string_view name) {
  std::string prefix = shortened(name, 100);
  std::replace(prefix.begin(), prefix.end(), '/', '_');
  if (prefix.starts_with('.') || prefix.starts_with('-')) prefix.front() = '_';
  return prefix;
}

std::string compact_time(double time) {
  std::string text = format_time(time);
  std::erase_if(text, [](char c) { return c == '-' || c == ':'; });
  return text.substr(0, text.find('.')) + 'Z';
}

}  // namespace

WorkunitFolder::WorkunitFolder(const SplitOptions& options, const Recording& recording)
    : options_(options),
      telescope_(options.telescope),
      prefix_(file_prefix(options.name.empty() ? recording.name : options.name)) {
  if (telescope_.name.empty()) telescope_.name = recording.receiver;
  telescope_.name = telescope_.name.empty() ? "unknown" : shortened(telescope_.name, 100);
}

WorkunitHeader WorkunitFolder::header_for(const Stretch& stretch) const {
  WorkunitHeader header = split_header(telescope_, stretch);
  header.name = fmt::format("{}_{}_{:04}_{:.0f}Hz", prefix_, compact_time(stretch.time), stretches_,
                            stretch.frequency);
  header.wu_bits_per_sample = options_.bits;
  return header;
}

AnalysisSettings WorkunitFolder::check(const Stretch& stretch) const {
  return SearchPlan(HeaderText(header_for(stretch), options_.overrides).header).header.analysis;
}

void WorkunitFolder::begin_stretch(const Stretch& stretch) {
  settings_ = check(stretch);
  ++stretches_;
}

void WorkunitFolder::write(const Stretch& stretch, int channel, std::string_view packed) {
  WorkunitHeader header = header_for(stretch);
  header.subband_number = channel;
  header.analysis = settings_;
  OutputFile file(std::filesystem::path(options_.output) / (header.name + ".wu"));
  file.write(format_workunit(header_to_xml(header), packed, options_.encoding));
  file.commit_unsynced();
  ++workunits_;
}

}  // namespace starsieve
