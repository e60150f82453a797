#include "recordings/read/plain_stream.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace starsieve {
namespace {

constexpr std::uint64_t kEndless = std::numeric_limits<std::uint64_t>::max() / 2;

class PlainStream : public SampleStream {
 public:
  PlainStream(const std::vector<Capture>& captures, PlainSamples data)
      : captures_(captures), data_(std::move(data)), sample_bytes_(data_.type.bytes()) {}

  std::optional<Capture> next_capture() override {
    if (ended_ || next_capture_ == captures_.size()) return std::nullopt;
    const Capture& capture = captures_[next_capture_++];
    // Nothing is known of samples before the first capture.
    const std::uint64_t undescribed = (capture.first_sample - next_sample_) * sample_bytes_;
    data_.source->skip(std::min(undescribed + capture.header_bytes, bytes_left()));
    next_sample_ = capture.first_sample;
    return capture;
  }

  std::size_t read(std::size_t most) override {
    const std::size_t count = advance(most, [&](std::uint64_t size) {
      if (bytes_.size() < size) bytes_.resize(size);
      return data_.source->read(std::span(bytes_).first(size));
    });
    samples_.resize(count);
    unusable_parts_ += decode_samples(data_.type, bytes_.data(), samples_);
    return count;
  }

  std::span<Sample> samples(int /*signal*/) override { return samples_; }

  std::uint64_t skip(std::uint64_t most) override {
    return advance(most, [&](std::uint64_t size) { return data_.source->skip(size); });
  }

  std::vector<std::string> warnings() const override {
    std::vector<std::string> warnings = data_.source->warnings();
    const bool early = next_sample_ < data_.promised_samples || (data_.bytes && bytes_left() > 0);
    if (ended_ && (early || ended_in_a_sample_)) {
      warnings.push_back(fmt::format(
          "the recording is cut short: it ends {}; its {} whole samples are kept",
          early ? "before its metadata says it does" : "in the middle of a sample", samples_read_));
    }
    if (unusable_parts_ > 0) {
      warnings.push_back(fmt::format(
          "{} values were NaN, infinite or absurd, and count as 0; is the format right?",
          unusable_parts_));
    }
    return warnings;
  }

 private:
  std::uint64_t bytes_left() const {
    return data_.bytes.value_or(kEndless) - data_.source->position();
  }

  // take(bytes) returns how many there were.
  template <typename Take>
  std::uint64_t advance(std::uint64_t most, Take take) {
    std::uint64_t count = ended_ ? 0 : std::min(most, kEndless / sample_bytes_);
    if (next_capture_ < captures_.size()) {
      count = std::min(count, captures_[next_capture_].first_sample - next_sample_);
    }
    const std::uint64_t got = take(std::min(count * sample_bytes_, bytes_left()));
    if (got < count * sample_bytes_) {
      ended_ = true;
      ended_in_a_sample_ = got % sample_bytes_ != 0;
    }
    next_sample_ += got / sample_bytes_;
    samples_read_ += got / sample_bytes_;
    return got / sample_bytes_;
  }

  const std::vector<Capture>& captures_;
  PlainSamples data_;
  std::uint64_t sample_bytes_;
  std::size_t next_capture_ = 0;
  std::uint64_t next_sample_ = 0;  // as the captures count
  std::uint64_t samples_read_ = 0;
  std::int64_t unusable_parts_ = 0;
  bool ended_ = false;
  bool ended_in_a_sample_ = false;
  std::vector<char> bytes_;
  std::vector<Sample> samples_;
};

std::uint64_t end_of_samples(const std::vector<Capture>& captures, std::uint64_t bytes,
                             std::uint64_t sample_bytes) {
  for (const Capture& capture : captures) {
    if (bytes / sample_bytes < capture.first_sample) break;
    bytes -= std::min(capture.header_bytes, bytes - capture.first_sample * sample_bytes);
  }
  return bytes / sample_bytes;
}

}  // namespace

void hold_plain_samples(Recording& recording, const PlainSamples& samples) {
  if (samples.bytes) {
    recording.end_sample = end_of_samples(recording.captures, *samples.bytes, samples.type.bytes());
  }
  recording.open_stream = [samples](const Recording& opened, IndexRange /*channels*/) {
    return std::make_unique<PlainStream>(opened.captures, samples);
  };
}

}  // namespace starsieve
