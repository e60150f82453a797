#include "recordings/sigmf.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/iso_time.h"
#include "formats/text.h"
#include "recordings/tar.h"

namespace starsieve {
namespace {

using Json = nlohmann::json;

// Parsed, it takes up to twenty times as much.
constexpr std::size_t kLargestMetadata = 16 << 20;

const Json* member(const Json& object, const char* key, bool (Json::*is_right)() const noexcept,
                   std::string_view kind) {
  const auto found = object.find(key);
  if (found == object.end() || found->is_null()) return nullptr;
  if (((*found).*is_right)()) return &*found;
  throw InputError(fmt::format("in the SigMF metadata, {} is not {}", key, kind));
}

std::optional<double> number_at(const Json& object, const char* key) {
  const Json* value = member(object, key, &Json::is_number, "a number");
  return value ? std::optional(value->get<double>()) : std::nullopt;
}

std::uint64_t count_at(const Json& object, const char* key, std::uint64_t otherwise = 0) {
  const std::optional<double> value = number_at(object, key);
  if (!value) return otherwise;
  if (*value >= 0 && *value < 0x1p53 && *value == std::floor(*value)) return *value;
  throw InputError(fmt::format("in the SigMF metadata, {} is {}, which is no count", key, *value));
}

std::string text_at(const Json& object, const char* key) {
  const Json* value = member(object, key, &Json::is_string, "a string");
  return value ? value->get<std::string>() : "";
}

const Json::array_t& list_at(const Json& object, const char* key) {
  static const Json::array_t kNone;
  const Json* value = member(object, key, &Json::is_array, "a list");
  return value ? value->get_ref<const Json::array_t&>() : kNone;
}

Json read_metadata(ByteSource& source, std::uint64_t size) {
  if (size > kLargestMetadata) {
    throw InputError(
        fmt::format("the SigMF metadata is over the limit of {} MiB", kLargestMetadata >> 20));
  }
  try {
    Json metadata = Json::parse(source.read(size));
    if (member(metadata, "global", &Json::is_object, "an object")) return metadata;
  } catch (const Json::exception& error) {
    throw InputError(
        fmt::format("the SigMF metadata is not JSON: {:.200}", printable(error.what())));
  }
  throw InputError("the SigMF metadata has no \"global\" object");
}

SampleType read_datatype(const Json& global) {
  const std::string name = text_at(global, "core:datatype");
  const std::optional<SampleType> type = sample_type_named(name);
  if (!type) {
    throw InputError(fmt::format(
        "core:datatype is {}, not a complex type such as cf32_le or ci16_le", excerpt(name)));
  }
  if (count_at(global, "core:num_channels", 1) != 1) {
    throw InputError("core:num_channels is not 1: give each channel a recording of its own");
  }
  return *type;
}

// `origin` is the index that the metadata gives to the file's first sample.
std::vector<Capture> read_captures(const Json::array_t& entries, std::uint64_t origin) {
  std::vector<Capture> captures;
  std::optional<std::int64_t> last_lead;  // of the receiver's count of samples over the file's
  for (const Json& entry : entries) {
    const std::uint64_t start = count_at(entry, "core:sample_start");
    if (start < origin + (captures.empty() ? 0 : captures.back().first_sample)) {
      throw InputError("the SigMF captures are not in order of core:sample_start");
    }
    Capture& capture = captures.emplace_back();
    capture.first_sample = start - origin;
    capture.header_bytes = count_at(entry, "core:header_bytes");
    capture.frequency = number_at(entry, "core:frequency");
    const std::string time = text_at(entry, "core:datetime");
    if (!time.empty()) capture.time = read_time("core:datetime", time);
    const auto lead = static_cast<std::int64_t>(
        count_at(entry, "core:global_index", start + last_lead.value_or(0)) - start);
    capture.lost_samples = std::max<std::int64_t>(lead - last_lead.value_or(lead), 0);
    last_lead = lead;
  }
  if (captures.empty()) captures.emplace_back();
  return captures;
}

Recording describe(const Json& metadata, std::unique_ptr<ByteSource> source,
                   std::optional<std::uint64_t> size) {
  const Json& global = metadata.at("global");
  const Json::array_t& captures = list_at(metadata, "captures");
  // Indices should count from core:offset, but many writers start at 0 regardless.
  const std::uint64_t origin = captures.empty()
                                   ? 0
                                   : std::min(count_at(global, "core:offset"),
                                              count_at(captures.front(), "core:sample_start"));
  Recording recording;
  recording.source = std::move(source);
  recording.receiver = text_at(global, "core:hw");
  recording.type = read_datatype(global);
  recording.sample_rate = number_at(global, "core:sample_rate");
  recording.captures = read_captures(captures, origin);
  if (size) recording.data_bytes = *size - std::min(count_at(global, "core:trailing_bytes"), *size);

  std::uint64_t end = origin + recording.captures.back().first_sample + 1;
  for (const Json& note : list_at(metadata, "annotations")) {
    end = std::max(end, count_at(note, "core:sample_start") + count_at(note, "core:sample_count"));
  }
  recording.promised_samples = end - origin;
  return recording;
}

std::optional<TarMember> find_member(ByteSource& source, std::string_view ending) {
  while (auto found = next_tar_member(source)) {
    // macOS adds a "._" twin to each file.
    const bool twin = std::filesystem::path(found->name).filename().string().starts_with("._");
    if (found->name.ends_with(ending) && !twin) return found;
    source.skip(found->size);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::filesystem::path> sigmf_metadata_of(const std::filesystem::path& path) {
  if (path.extension() == ".sigmf-meta" || path.extension() == ".sigmf-data") {
    return std::filesystem::path(path).replace_extension(".sigmf-meta");
  }
  const std::filesystem::path metadata = path.string() + ".sigmf-meta";
  if (!std::filesystem::exists(path) && std::filesystem::exists(metadata)) return metadata;
  return std::nullopt;
}

Recording open_sigmf(const std::filesystem::path& metadata) {
  ByteSource file(metadata);
  const Json parsed = read_metadata(file, file.size().value_or(kLargestMetadata));
  const std::filesystem::path dataset = text_at(parsed.at("global"), "core:dataset");
  auto source = std::make_unique<ByteSource>(
      dataset.empty() ? std::filesystem::path(metadata).replace_extension(".sigmf-data")
                      : std::filesystem::absolute(metadata).replace_filename(dataset.filename()));
  const std::optional<std::uint64_t> size = source->size();
  return describe(parsed, std::move(source), size);
}

// The metadata may follow the samples, so the archive is read twice.
Recording open_sigmf_archive(const std::filesystem::path& path,
                             std::unique_ptr<ByteSource> source) {
  if (path == "-" || !source->size()) {
    throw InputError("a SigMF archive cannot be read from a pipe or standard input: name the file");
  }
  const auto metadata = find_member(*source, ".sigmf-meta");
  if (!metadata) throw InputError("it is no SigMF archive, or one that lacks a .sigmf-meta file");
  const Json parsed = read_metadata(*source, metadata->size);
  if (find_member(*source, ".sigmf-meta")) {
    throw InputError("the archive holds several recordings: unpack it with tar, and split each");
  }
  source = std::make_unique<ByteSource>(path);
  const auto data = find_member(*source, ".sigmf-data");
  if (!data) throw InputError("the archive holds no .sigmf-data file");
  return describe(parsed, std::move(source), data->size);
}

}  // namespace starsieve
