// An I/Q recording of any of the supported formats, opened and described.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "recordings/byte_source.h"
#include "recordings/sample_type.h"

namespace starsieve {

// Samples taken without a break at one tuning. It lasts until the next one starts.
struct Capture {
  std::uint64_t first_sample = 0;
  std::uint64_t header_bytes = 0;   // before its samples
  std::optional<double> frequency;  // Hz, at the centre of the band
  std::optional<double> time;       // of its first sample; see iso_time.h
  std::uint64_t lost_samples = 0;   // that the receiver dropped before it
  bool continues = false;           // the one before, with no gap and at the same tuning
};

struct Recording {
  std::unique_ptr<ByteSource> source;  // at the first capture
  std::string name;
  std::string receiver;
  SampleType type;
  std::optional<double> sample_rate;  // Hz
  std::vector<Capture> captures = {Capture()};
  std::optional<std::uint64_t> data_bytes;  // how many of the source's to take; otherwise all
  std::uint64_t promised_samples = 0;       // with fewer, it was cut short
};

// What the command line says. It outranks the metadata.
struct RecordingFlags {
  std::string format;  // "wav", "sigmf" or a sample type; if empty, the file has to show it
  std::optional<double> sample_rate;
  std::optional<double> frequency;
  std::optional<double> time;
};

// Every rate, frequency and time is present in what it returns.
Recording open_recording(const std::filesystem::path& path, const RecordingFlags& flags);

}  // namespace starsieve
