#include "recordings/read/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <filesystem>
#include <new>
#include <type_traits>
#include <utility>

#include "formats/text.h"

namespace starsieve {
namespace {

// libarchive spells names in the locale's character set, and drops one that does not fit it.
int read_header_in_utf8(archive* handle, archive_entry** entry) {
  const std::string before = std::setlocale(LC_CTYPE, nullptr);
  std::setlocale(LC_CTYPE, "C.UTF-8");
  const int status = archive_read_next_header(handle, entry);
  std::setlocale(LC_CTYPE, before.c_str());
  return status;
}

// Where paths are wide there is no such locale, and only the wide name is sure to be whole.
std::string name_of_entry(archive_entry* entry) {
  const char* narrow = archive_entry_pathname(entry);
  std::string name = narrow != nullptr ? narrow : "";
  if constexpr (std::is_same_v<std::filesystem::path::value_type, wchar_t>) {
    if (!name.empty() && printable(name) == name) return name;
    const wchar_t* wide = archive_entry_pathname_w(entry);
    return wide != nullptr ? std::filesystem::path(wide).string() : printable(name);
  }
  return name;
}

}  // namespace

bool looks_like_archive(ByteSource& source) {
  using namespace std::string_view_literals;
  constexpr std::size_t kTarMark = 257;
  const std::string_view start = source.peek(kTarMark + 5);
  return start.starts_with("\x1f\x8b\x08") || start.starts_with("\3757zXZ\0"sv) ||
         start.starts_with("PK\3\4") || (start.size() == kTarMark + 5 && start.ends_with("ustar"));
}

// libarchive is C, so no exception may pass through it.
struct ArchiveReader::Callbacks {
  static la_ssize_t read(archive* handle, void* reader, const void** bytes) {
    auto& self = *static_cast<ArchiveReader*>(reader);
    *bytes = self.piece_.data();
    try {
      return static_cast<la_ssize_t>(self.file_->read(self.piece_));
    } catch (const std::exception& error) {
      archive_set_error(handle, EIO, "%s", error.what());
      return ARCHIVE_FATAL;
    }
  }

  static la_int64_t skip(archive* /*handle*/, void* reader, la_int64_t count) {
    return static_cast<la_int64_t>(static_cast<ArchiveReader*>(reader)->file_->skip(count));
  }

  static la_int64_t seek(archive* /*handle*/, void* reader, la_int64_t offset, int whence) {
    FileSource& file = *static_cast<ArchiveReader*>(reader)->file_;
    const std::uint64_t end = file.size().value_or(0);
    file.seek((whence == SEEK_SET ? 0 : whence == SEEK_END ? end : file.position()) + offset);
    return static_cast<la_int64_t>(file.position());
  }
};

ArchiveReader::ArchiveReader(std::shared_ptr<FileSource> file)
    : file_(std::move(file)), piece_(1 << 16), archive_(archive_read_new(), archive_read_free) {
  archive* handle = archive_.get();
  if (handle == nullptr) throw std::bad_alloc();
  file_->seek(0);
  archive_read_support_filter_gzip(handle);
  archive_read_support_filter_xz(handle);
  archive_read_support_format_tar(handle);
  archive_read_support_format_zip(handle);
  archive_read_set_seek_callback(handle, Callbacks::seek);
  if (archive_read_open2(handle, this, nullptr, Callbacks::read, Callbacks::skip, nullptr) !=
      ARCHIVE_OK) {
    note_damage();
  }
}

void ArchiveReader::note_damage() {
  const char* reason = archive_error_string(archive_.get());
  damage_ = reason != nullptr ? printable(reason) : "it cannot be unpacked";
}

std::optional<ArchiveMember> ArchiveReader::next_member() {
  archive_entry* entry = nullptr;
  while (damage_.empty()) {
    const int status = read_header_in_utf8(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) break;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
      note_damage();
      break;
    }
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    member_ = {name_of_entry(entry), std::nullopt};
    if (archive_entry_size_is_set(entry) != 0) member_.size = archive_entry_size(entry);
    if (archive_entry_sparse_reset(entry) > 0) member_.hole_bytes = member_.size.value_or(0);
    for (la_int64_t offset = 0, length = 0;
         archive_entry_sparse_next(entry, &offset, &length) == ARCHIVE_OK;) {
      member_.hole_bytes -= std::min<std::uint64_t>(length, member_.hole_bytes);
    }
    restart();
    given_ = 0;
    return member_;
  }
  return std::nullopt;
}

std::size_t ArchiveReader::read_fresh(std::span<char> buffer) {
  constexpr std::size_t kMostAtOnce = 4096;  // a call that meets damage keeps nothing
  std::size_t filled = 0;
  while (filled < buffer.size() && damage_.empty()) {
    const la_ssize_t got = archive_read_data(archive_.get(), &buffer[filled],
                                             std::min(buffer.size() - filled, kMostAtOnce));
    if (got < 0) note_damage();
    if (got <= 0) break;
    filled += got;
  }
  if (damage_.empty() && member_.hole_bytes > 0) {  // libarchive leaves out a hole at the end
    const std::uint64_t left =
        member_.size.value_or(0) - std::min(given_, member_.size.value_or(0));
    const std::size_t end = std::max(filled, std::min<std::size_t>(buffer.size(), left));
    std::fill(buffer.begin() + filled, buffer.begin() + end, 0);
    filled = end;
  }
  given_ += filled;
  return filled;
}

std::vector<std::string> ArchiveReader::warnings() const {
  if (damage_.empty()) return {};
  return {"the archive is damaged or cut short: " + damage_};
}

}  // namespace starsieve
