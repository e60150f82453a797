// Walks the blocks of a GUPPI recording, from file to file, and finds where each lies in time.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "recordings/read/file_source.h"
#include "recordings/read/guppi_header.h"

namespace starsieve {

struct GuppiFiles {
  std::shared_ptr<FileSource> first;         // which may be a pipe
  std::vector<std::filesystem::path> later;  // the files that follow it
  GuppiHeader header;                        // of the first block
  std::uint64_t header_bytes = 0;            // with its padding; a pipe is just past them
  // By how much PKTIDX rises from a block to the next. On a pipe, it is the least rise so far.
  std::optional<std::int64_t> step{};
  std::uint64_t needless_padding = 0;  // after a header that needs none
};

class GuppiBlocks {
 public:
  // It stands before the first block.
  explicit GuppiBlocks(GuppiFiles files);

  // Moves on to the next block, and returns false after the last.
  bool next();
  // Samples that are missing before this block, and those at its start that the last one had too.
  std::uint64_t lost_samples() const { return lost_samples_; }
  std::uint64_t repeated_samples() const { return repeated_samples_; }
  // Offsets in a block only rise. Returns false if a pipe ends first.
  bool read(std::uint64_t offset, std::uint64_t count, std::vector<char>& appended_to);

  const GuppiLayout& layout() const { return layout_; }
  std::optional<std::int64_t> step() const { return files_.step; }
  std::vector<std::string> warnings() const;

 private:
  std::optional<GuppiHeader> next_header();
  bool is_whole();
  void place(std::optional<std::int64_t> index);
  void note_fault(std::string_view what);

  GuppiFiles files_;
  GuppiLayout layout_;
  std::shared_ptr<FileSource> source_;
  std::size_t next_file_ = 0;
  std::uint64_t blocks_ = 0;  // that next() has moved to
  bool begun_ = false;
  bool ended_ = false;
  std::optional<std::uint64_t> data_start_;  // in the source, of the block that it is in
  std::optional<std::int64_t> index_;        // that block's PKTIDX
  std::uint64_t lost_samples_ = 0;
  std::uint64_t repeated_samples_ = 0;
  std::uint64_t lost_blocks_ = 0;
  bool step_was_too_long_ = false;
  std::vector<std::string> faults_;
};

}  // namespace starsieve
