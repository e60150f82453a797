// An I/Q recording of any of the supported formats, opened and described.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/base/index_range.h"
#include "engine/base/workunit_header.h"

namespace starsieve {

// Samples taken without a break at one tuning. It lasts until the next one starts.
struct Capture {
  std::uint64_t first_sample = 0;
  std::uint64_t header_bytes = 0;     // before its samples
  std::optional<double> frequency{};  // Hz, at the centre of the band; otherwise as before
  std::optional<double> time{};       // of its first sample (see iso_time.h); otherwise it follows
  std::uint64_t lost_samples = 0;     // that the receiver dropped before it
};

// One pass through a recording's samples, capture by capture. It carries a signal for each
// polarisation of each coarse channel that was asked for, with the polarisation changing fastest.
class SampleStream {
 public:
  virtual ~SampleStream() = default;

  // Nothing after the last. Call it first, and then whenever a capture has ended.
  virtual std::optional<Capture> next_capture() = 0;
  // Reads up to `most` samples of each signal, and returns how many: 0 at the end of the capture.
  virtual std::size_t read(std::size_t most) = 0;
  // What was read last.
  virtual std::span<Sample> samples(int signal) = 0;
  // Likewise, but for any number, and with nothing to show.
  virtual std::uint64_t skip(std::uint64_t most) = 0;
  // What was wrong with the data so far.
  virtual std::vector<std::string> warnings() const = 0;
};

inline constexpr double kNarrowestBeam = 1e-4;  // degrees
inline constexpr double kWidestBeam = 180;

struct Telescope {
  std::string name;
  std::optional<double> ra;          // hours, at the start of the recording
  std::optional<double> dec;         // degrees
  std::optional<double> beam_width;  // degrees
  bool drift_scan = false;
};

struct Recording {
  // Hz, of the band that each coarse channel answers for, and of them all.
  double coarse_width() const;
  double width() const { return (coarse_channels - 1) * coarse_spacing + coarse_width(); }
  // Hz, from a capture's frequency to the centre of a coarse channel. They count upwards.
  double coarse_offset(int channel) const {
    return (channel - (coarse_channels - 1) / 2.0) * coarse_spacing;
  }

  std::string name;
  std::string source_name;  // what the telescope was pointed at
  Telescope telescope;
  std::vector<std::filesystem::path> files;  // all that it is made of; none for a pipe

  std::optional<double> sample_rate;  // Hz, of each coarse channel
  int coarse_channels = 1;
  double coarse_spacing = 0;  // Hz
  int polarisations = 1;
  // Only a pipe can turn out to hold more than these.
  std::vector<Capture> captures = {Capture()};
  std::optional<std::uint64_t> end_sample;  // where the last one ends; unknown on a pipe

  // If true, each coarse channel can have a stream of its own at no extra cost. Otherwise only one
  // stream can be opened.
  bool read_apart = false;
  std::function<std::unique_ptr<SampleStream>(const Recording&, IndexRange channels)> open_stream;

  bool type_is_from_name = false;  // and not from an extension that spells it
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
};

// What the command line says. It outranks the metadata, and that the file's name.
struct RecordingFlags {
  std::string
      format;  // "wav", "sigmf", "guppi" or a sample type; if empty, the file has to show it
  std::optional<double> sample_rate;
  std::optional<double> frequency;
  std::optional<double> time;
};

// What it returns has a sample rate, and its first capture a frequency and a time.
Recording open_recording(const std::filesystem::path& path, const RecordingFlags& flags);

}  // namespace starsieve
