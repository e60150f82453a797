// The bytes of a file or a pipe.
#pragma once

#include <filesystem>

#include "engine/base/file.h"
#include "engine/base/workunit_header.h"
#include "recordings/read/byte_source.h"

namespace starsieve {

// Its message names the file already.
class UnreadableRecording : public InputError {
 public:
  using InputError::InputError;
};

class FileSource : public ByteSource {
 public:
  // "-" is standard input. On a pipe, which may be a live receiver's, the first Ctrl-C only ends
  // the input, so that what has arrived is kept.
  explicit FileSource(const std::filesystem::path& path);

  std::optional<std::uint64_t> size() const override { return size_; }
  // Only if it has a size.
  void seek(std::uint64_t position);

 private:
  std::size_t read_fresh(std::span<char> buffer) override;
  std::uint64_t skip_fresh(std::uint64_t count) override;
  template <typename Action>
  auto naming_failure(Action action);

  std::string name_;
  File file_;
  std::optional<std::uint64_t> size_;
  std::uint64_t start_ = 0;  // in the file: standard input may have been read in part
  std::uint64_t fresh_ = 0;  // bytes from there to the next that is not yet read or peeked at
  std::optional<InputInterrupt> interrupt_;
};

}  // namespace starsieve
