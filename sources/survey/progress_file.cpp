// A list of arrays, each as its size and then its bytes as they lie in memory, and a CRC. Only the
// program that wrote it reads it, which the identity and the records' sizes make sure of.
#include "sources/survey/progress_file.h"

#include <fmt/core.h>
#include <zlib.h>

#include <cstring>
#include <fstream>
#include <iterator>
#include <type_traits>

#include "config.h"
#include "formats/output_file.h"

namespace starsieve::survey {
namespace {

std::string heading_for(std::string_view identity) {
  return fmt::format("starsieve-survey {} progress {} {} {}\n{}\n", PACKAGE_VERSION,
                     sizeof(ScanTotals), sizeof(Patch), sizeof(Detection), identity);
}

template <typename Record>
std::string_view bytes_of(const Record* records, std::size_t count) {
  static_assert(std::is_trivially_copyable_v<Record>);
  return {reinterpret_cast<const char*>(records), count * sizeof(Record)};
}

struct ProgressWriter {
  template <typename Record>
  void record(const Record& value) {
    bytes += bytes_of(&value, 1);
  }
  template <typename List>
  void size(const List& list) {
    record<std::uint64_t>(list.size());
  }
  template <typename List>
  void array(const List& list) {
    size(list);
    bytes += bytes_of(list.data(), list.size());
  }

  std::string bytes;
};

struct ProgressReader {
  void copy(void* to, std::size_t count) {
    whole = whole && count <= rest.size();
    if (!whole || count == 0) return;
    std::memcpy(to, rest.data(), count);
    rest.remove_prefix(count);
  }
  template <typename Record>
  void record(Record& value) {
    copy(&value, sizeof value);
  }
  template <typename List>
  void size(List& list) {
    std::uint64_t count = 0;
    record(count);
    whole = whole && count <= rest.size();
    list.resize(whole ? count : 0);
  }
  template <typename List>
  void array(List& list) {
    size(list);
    copy(list.data(), list.size() * sizeof(typename List::value_type));
  }

  std::string_view rest;
  bool whole = true;
};

// The one list of what the file holds, for both directions.
void transfer(auto& file, auto& scan, auto& bookmark) {
  file.record(bookmark.finished);
  file.array(bookmark.workunits);
  file.record(scan.totals);
  file.array(scan.searched);
  file.array(scan.blanked);
  file.array(scan.detections);
  file.size(scan.warnings);
  for (auto& warning : scan.warnings) file.array(warning);
}

std::uint32_t crc_of(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

}  // namespace

void save_progress(const std::filesystem::path& path, std::string_view identity, const Scan& scan,
                   const Bookmark& bookmark) {
  ProgressWriter writer{heading_for(identity)};
  transfer(writer, scan, bookmark);
  writer.record(crc_of(writer.bytes));
  write_file(path, writer.bytes);
}

bool load_progress(const std::filesystem::path& path, std::string_view identity,
                   std::int64_t number, Scan& scan, Bookmark& bookmark) {
  std::ifstream file(path, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  const std::string heading = heading_for(identity);
  if (!bytes.starts_with(heading) || bytes.size() < heading.size() + sizeof(std::uint32_t)) {
    return false;
  }
  const std::string_view body(bytes.data(), bytes.size() - sizeof(std::uint32_t));
  const std::uint32_t crc = crc_of(body);
  if (!bytes.ends_with(bytes_of(&crc, 1))) return false;

  ProgressReader reader{body.substr(heading.size())};
  Scan loaded = scan;
  Bookmark mark;
  transfer(reader, loaded, mark);
  if (!reader.whole || !reader.rest.empty()) return false;
  for (Detection& detection : loaded.detections) detection.scan = number;
  scan = std::move(loaded);
  bookmark = std::move(mark);
  return true;
}

}  // namespace starsieve::survey
