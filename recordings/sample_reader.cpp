#include "recordings/sample_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace starsieve {

SampleReader::SampleReader(const Recording& recording)
    : recording_(recording), samples_(std::size_t{1} << 15) {
  bytes_.resize(samples_.size() * recording.type.bytes());
  if (recording.data_bytes) end_ = recording.source->position() + *recording.data_bytes;
}

std::uint64_t SampleReader::bytes_left() const {
  return end_ ? *end_ - recording_.source->position() : std::numeric_limits<std::uint64_t>::max();
}

const Capture* SampleReader::next_capture() {
  if (ended_ || next_capture_ == recording_.captures.size()) return nullptr;
  const Capture& capture = recording_.captures[next_capture_++];
  // Nothing is known of samples before the first capture.
  const std::uint64_t undescribed = (capture.first_sample - next_sample_) * recording_.type.bytes();
  recording_.source->skip(std::min(undescribed + capture.header_bytes, bytes_left()));
  next_sample_ = capture.first_sample;
  return &capture;
}

std::span<Sample> SampleReader::read() {
  std::uint64_t count = ended_ ? 0 : samples_.size();
  if (next_capture_ < recording_.captures.size()) {
    count = std::min(count, recording_.captures[next_capture_].first_sample - next_sample_);
  }
  const std::size_t size = recording_.type.bytes();
  const std::size_t got =
      recording_.source->read(std::span(bytes_).first(std::min(count * size, bytes_left())));
  if (got < count * size) {
    ended_ = true;
    ended_in_a_sample_ = got % size != 0;
  }
  const std::span<Sample> samples = std::span(samples_).first(got / size);
  unusable_parts_ += decode_samples(recording_.type, bytes_.data(), samples);
  next_sample_ += samples.size();
  samples_read_ += samples.size();
  return samples;
}

std::optional<double> SampleReader::fraction_read() const {
  const std::optional<std::uint64_t> end =
      recording_.source->size() ? recording_.source->size() : end_;
  if (!end) return std::nullopt;
  return static_cast<double>(recording_.source->position()) / std::max<std::uint64_t>(*end, 1);
}

std::vector<std::string> SampleReader::warnings() const {
  std::vector<std::string> warnings;
  const bool early = next_sample_ < recording_.promised_samples || (end_ && bytes_left() > 0);
  if (early || ended_in_a_sample_) {
    warnings.push_back(fmt::format(
        "the recording is cut short: it ends {}; its {} whole samples are kept",
        early ? "before its metadata says it does" : "in the middle of a sample", samples_read_));
  }
  if (unusable_parts_ > 0) {
    warnings.push_back(
        fmt::format("{} values were NaN, infinite or absurd, and count as 0; is the format right?",
                    unusable_parts_));
  }
  return warnings;
}

}  // namespace starsieve
