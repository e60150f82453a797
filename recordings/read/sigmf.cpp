#include "recordings/read/sigmf.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "formats/iso_time.h"
#include "formats/text.h"
#include "recordings/read/archive.h"
#include "recordings/read/plain_stream.h"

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

Json read_metadata(ByteSource& source) {
  const std::uint64_t size = source.size().value_or(kLargestMetadata);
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

// Before SigMF 1.0 they were an object, which gave each name a version, or the word "optional".
std::optional<std::string> required_extension(const Json& global) {
  const auto extensions = global.find("core:extensions");
  if (extensions == global.end()) return std::nullopt;
  for (const auto& [key, extension] : extensions->items()) {
    if (extensions->is_object() && extension.is_string() && extension != "optional") return key;
    const Json* optional = member(extension, "optional", &Json::is_boolean, "true or false");
    if (optional != nullptr && !optional->get<bool>()) return text_at(extension, "name");
  }
  return std::nullopt;
}

// Starsieve knows no extension. An optional one cannot change what the samples mean.
void refuse_required_extensions(const Json& global) {
  const std::optional<std::string> name = required_extension(global);
  if (!name) return;
  throw InputError(fmt::format(
      "the recording cannot be read without the SigMF extension {}, which Starsieve does not "
      "know: core:extensions says that it is not optional",
      excerpt(*name)));
}

// From the file's start. Annotations count from before core:offset, and may be of an earlier file.
std::uint64_t end_of_annotations(const Json& metadata, std::uint64_t offset) {
  std::uint64_t end = offset;
  for (const Json& note : list_at(metadata, "annotations")) {
    end = std::max(end, count_at(note, "core:sample_start") + count_at(note, "core:sample_count"));
  }
  return end - offset;
}

Recording describe(const Json& metadata, const std::shared_ptr<ByteSource>& source) {
  const Json& global = metadata.at("global");
  refuse_required_extensions(global);
  const Json::array_t& captures = list_at(metadata, "captures");
  // Captures should count from core:offset too, but many writers start at 0 regardless.
  const std::uint64_t offset = count_at(global, "core:offset");
  const std::uint64_t origin =
      captures.empty() ? 0 : std::min(offset, count_at(captures.front(), "core:sample_start"));
  Recording recording;
  recording.telescope.name = text_at(global, "core:hw");
  recording.sample_rate = number_at(global, "core:sample_rate");
  recording.captures = read_captures(captures, origin);
  if (const std::uint64_t before = recording.captures.front().first_sample; before > 0) {
    recording.warnings.push_back(
        fmt::format("the {} samples before the first capture are left out", before));
  }

  PlainSamples samples{source, read_datatype(global), source->size()};
  if (samples.bytes) {
    *samples.bytes -= std::min(count_at(global, "core:trailing_bytes"), *samples.bytes);
  }
  samples.promised_samples =
      std::max(recording.captures.back().first_sample + 1, end_of_annotations(metadata, offset));
  hold_plain_samples(recording, samples);
  return recording;
}

std::filesystem::path data_file_of(std::filesystem::path metadata_file, const Json& metadata) {
  const std::filesystem::path dataset = text_at(metadata.at("global"), "core:dataset");
  return dataset.empty() ? metadata_file.replace_extension(".sigmf-data")
                         : metadata_file.replace_filename("." / dataset.filename());
}

struct ArchiveListing {
  std::filesystem::path metadata_file;
  std::optional<Json> metadata;
  std::vector<std::filesystem::path> names;  // of its members, in order
};

ArchiveListing list_archive(ArchiveReader& archive) {
  constexpr std::size_t kMostMembers = 10'000;
  constexpr std::size_t kLongestName = 4096;
  ArchiveListing listing;
  while (const std::optional<ArchiveMember> found = archive.next_member()) {
    if (listing.names.size() == kMostMembers) {
      throw InputError(fmt::format("the archive holds over {} files", kMostMembers));
    }
    const std::filesystem::path& name = listing.names.emplace_back(
        std::filesystem::path(found->name.substr(0, kLongestName)).lexically_normal());
    // macOS adds a "._" twin to each file.
    if (name.extension() != ".sigmf-meta" || name.filename().string().starts_with("._")) continue;
    if (listing.metadata && name != listing.metadata_file) {
      throw InputError("the archive holds several recordings: unpack it, and split each");
    }
    listing.metadata_file = name;
    try {
      listing.metadata = read_metadata(archive);
    } catch (const InputError&) {
      if (archive.damage().empty()) throw;
    }
  }
  return listing;
}

[[noreturn]] void refuse_archive(const ArchiveReader& archive, const std::string& lacking) {
  if (archive.damage().empty()) throw InputError("the archive holds no " + lacking);
  throw InputError(fmt::format("the archive is damaged or cut short before its {}: {}", lacking,
                               archive.damage()));
}

// Holes cost nothing to store, but as long as any samples to read.
void refuse_absurd_holes(const ArchiveMember& data) {
  constexpr std::uint64_t kHarmless = std::uint64_t{1} << 30;
  const std::uint64_t size = data.size.value_or(0);
  if (data.hole_bytes > kHarmless && size - data.hole_bytes < size / 100) {
    throw InputError(
        fmt::format("the archive's data file claims {} bytes, of which over 99 % are holes", size));
  }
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
  FileSource file(metadata);
  const Json parsed = read_metadata(file);
  const std::filesystem::path data = data_file_of(metadata, parsed);
  const auto source = std::make_shared<FileSource>(data);
  Recording recording = describe(parsed, source);
  if (source->size()) recording.files = {metadata, data};
  return recording;
}

// The metadata may follow the samples, so the archive is read twice.
Recording open_sigmf_archive(const std::shared_ptr<FileSource>& source) {
  if (!source->size()) {
    throw InputError(
        "a SigMF archive cannot be read from a pipe: name the file. Other compressed recordings "
        "have to be unpacked first, as by `gzip -dc`");
  }
  ArchiveReader first_pass(source);
  const ArchiveListing listing = list_archive(first_pass);
  if (listing.names.empty()) {
    throw InputError(fmt::format(
        "it is no SigMF archive ({}). If it is gzipped I/Q, pipe it in with `gzip -dc FILE | "
        "starsieve-wu split -`",
        first_pass.damage().empty() ? "it is empty" : first_pass.damage()));
  }
  if (!listing.metadata) refuse_archive(first_pass, ".sigmf-meta file");
  const std::filesystem::path name =
      data_file_of(listing.metadata_file, *listing.metadata).lexically_normal();
  // Of members with the same name, the last is the one that tar would leave.
  const auto last = std::find(listing.names.rbegin(), listing.names.rend(), name);
  if (last == listing.names.rend())
    refuse_archive(first_pass, "data file " + excerpt(name.string()));

  const auto archive = std::make_shared<ArchiveReader>(source);
  std::optional<ArchiveMember> data;
  for (auto before = last; before != listing.names.rend(); ++before) data = archive->next_member();
  if (!data) refuse_archive(*archive, "data file");
  refuse_absurd_holes(*data);
  Recording recording = describe(*listing.metadata, archive);
  for (const std::string& damage : first_pass.warnings()) recording.warnings.push_back(damage);
  return recording;
}

}  // namespace starsieve
