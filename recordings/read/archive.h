// Tar and zip archives, plain or compressed, through libarchive.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "recordings/read/file_source.h"

struct archive;

namespace starsieve {

bool looks_like_archive(ByteSource& source);

struct ArchiveMember {
  std::string name;
  std::optional<std::uint64_t> size;  // a zip file that was written to a pipe may not tell
  std::uint64_t hole_bytes = 0;       // of a sparse file
};

// Goes through an archive from its start. As a ByteSource it is the member that was found last.
class ArchiveReader : public ByteSource {
 public:
  // `file` has a size.
  explicit ArchiveReader(std::shared_ptr<FileSource> file);

  // The next regular file. Nothing at the end, or where the archive is damaged.
  std::optional<ArchiveMember> next_member();
  // Why it cannot be read any further; empty if nothing is wrong.
  const std::string& damage() const { return damage_; }

  std::optional<std::uint64_t> size() const override { return member_.size; }
  std::vector<std::string> warnings() const override;

 private:
  struct Callbacks;

  std::size_t read_fresh(std::span<char> buffer) override;
  void note_damage();

  std::shared_ptr<FileSource> file_;
  std::vector<char> piece_;  // of the file, which libarchive is working on
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  ArchiveMember member_;
  std::uint64_t given_ = 0;  // of its bytes
  std::string damage_;
};

}  // namespace starsieve
