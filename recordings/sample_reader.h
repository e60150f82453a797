// Reads a recording's samples, capture by capture.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "recordings/recording.h"

namespace starsieve {

class SampleReader {
 public:
  explicit SampleReader(const Recording& recording);

  // Null after the last. Call it once read() has come back empty.
  const Capture* next_capture();
  // The next samples of this capture, valid until the next call.
  std::span<Sample> read();

  std::uint64_t samples_read() const { return samples_read_; }
  std::optional<double> fraction_read() const;
  // What was wrong with the data, once all is read.
  std::vector<std::string> warnings() const;

 private:
  std::uint64_t bytes_left() const;

  const Recording& recording_;
  std::optional<std::uint64_t> end_;  // a position in the source
  std::size_t next_capture_ = 0;
  std::uint64_t next_sample_ = 0;  // as the captures count
  std::uint64_t samples_read_ = 0;
  std::int64_t unusable_parts_ = 0;
  bool ended_ = false;
  bool ended_in_a_sample_ = false;
  std::vector<char> bytes_;
  std::vector<Sample> samples_;
};

}  // namespace starsieve
