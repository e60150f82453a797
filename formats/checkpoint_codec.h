// The bytes of a checkpoint's records. Numbers are little-endian and doubles IEEE 754, whatever the
// host. Any change here needs a new version in checkpoint.cpp.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "engine/base/search_state.h"
#include "engine/base/signal.h"

namespace starsieve {

// The message completes "the checkpoint ...".
class UnusableCheckpoint : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A search that has no tones to find keeps to the first version, which every release reads.
enum class CheckpointVersion : std::uint8_t { without_tones = 1, with_tones = 2 };

class RecordWriter {
 public:
  void put_bytes(std::string_view bytes) { bytes_ += bytes; }
  void put_word(std::uint64_t value);
  void put_signal(const Signal& signal);
  void put_state(const SearchState& state, CheckpointVersion version);

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// Throws UnusableCheckpoint rather than read past the end.
class RecordReader {
 public:
  explicit RecordReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view take_bytes(std::uint64_t count);
  std::uint64_t take_word();
  Signal take_signal();
  SearchState take_state(CheckpointVersion version);

  bool at_end() const { return rest_.empty(); }

 private:
  std::string_view rest_;
};

}  // namespace starsieve
