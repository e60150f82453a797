#include "recordings/read/guppi_stream.h"

#include <algorithm>
#include <array>
#include <type_traits>
#include <utility>

namespace starsieve {
namespace {

// The complex number with this index in `bytes`.
template <int kBits>
Sample guppi_number(const char* bytes, std::size_t index) {
  const auto signed_byte = [&](std::size_t i) { return static_cast<std::int8_t>(bytes[i]); };
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(bytes[i]); };
  if constexpr (kBits == 2) {
    static constexpr std::array kLevels = {3.335875F, 1.0F, -1.0F, -3.335875F};
    const unsigned codes = byte(index / 2) >> index % 2 * 4;
    return {kLevels[codes & 3], kLevels[codes >> 2 & 3]};
  } else if constexpr (kBits == 4) {
    return Sample(signed_byte(index) >> 4, static_cast<std::int8_t>(byte(index) << 4) >> 4);
  } else if constexpr (kBits == 8) {
    return Sample(signed_byte(2 * index), signed_byte(2 * index + 1));
  } else {
    return Sample(signed_byte(4 * index + 1) * 256 + byte(4 * index),
                  signed_byte(4 * index + 3) * 256 + byte(4 * index + 2));
  }
}

// Every `stride`th number from `first` on. The conjugate undoes a lower sideband's mirroring.
template <int kBits>
void decode_guppi(const char* bytes, std::size_t first, std::size_t stride, bool conjugate,
                  std::span<Sample> samples) {
  const float sign = conjugate ? -1 : 1;
  const auto decode = [&](auto step) {
    for (std::size_t i = 0; i < samples.size(); ++i) {
      const Sample number = guppi_number<kBits>(bytes, first + i * step);
      samples[i] = {number.real(), sign * number.imag()};
    }
  };
  // The usual stride, as a constant, lets the compiler use vectors.
  stride == 2 ? decode(std::integral_constant<std::size_t, 2>()) : decode(stride);
}

class GuppiStream : public SampleStream {
 public:
  GuppiStream(const GuppiFiles& files, IndexRange channels, const Capture& first)
      : blocks_(files),
        layout_(blocks_.layout()),
        is_pipe_(!files.first->size()),
        mirrored_(layout_.width.value_or(0) < 0),
        channels_(mirrored_ ? IndexRange{layout_.channels - channels.end,
                                         layout_.channels - channels.first}
                            : channels),
        samples_(static_cast<std::size_t>(channels.size()) * layout_.polarisations) {
    if (blocks_.next()) coming_ = first;
  }

  std::optional<Capture> next_capture() override { return std::exchange(coming_, std::nullopt); }

  std::size_t read(std::size_t most) override {
    if (!enter_block() || (next_ >= held_end_ && !hold())) return 0;
    const std::size_t count = std::min<std::uint64_t>(most, held_end_ - next_);
    const auto decode = layout_.bits == 2   ? decode_guppi<2>
                        : layout_.bits == 4 ? decode_guppi<4>
                        : layout_.bits == 8 ? decode_guppi<8>
                                            : decode_guppi<16>;
    for (int signal = 0; signal < std::ssize(samples_); ++signal) {
      const int upwards = signal / layout_.polarisations;
      const int channel = mirrored_ ? channels_.end - 1 - upwards : channels_.first + upwards;
      const std::uint64_t first = index_of(channel, next_) + signal % layout_.polarisations;
      samples_[signal].resize(count);
      decode(bytes_.data(), first - held_index_, index_of(0, 1), mirrored_, samples_[signal]);
    }
    return pass(count);
  }

  std::span<Sample> samples(int signal) override { return samples_[signal]; }

  std::uint64_t skip(std::uint64_t most) override {
    return enter_block() ? pass(std::min(most, layout_.samples() - next_)) : 0;
  }

  // Those of files were found when they were opened.
  std::vector<std::string> warnings() const override {
    return is_pipe_ ? blocks_.warnings() : std::vector<std::string>();
  }

 private:
  // Of the first polarisation's complex number, in a block.
  std::uint64_t index_of(int channel, std::uint64_t sample) const {
    return layout_.polarisations * (layout_.time_first ? sample * layout_.channels + channel
                                                       : channel * layout_.samples() + sample);
  }

  std::uint64_t pass(std::uint64_t count) {
    next_ += count;
    passed_ += count;
    return count;
  }

  // Returns false if the capture has no more samples.
  bool enter_block() {
    if (next_ == layout_.samples() && blocks_.next()) {
      next_ = blocks_.repeated_samples();
      held_end_ = 0;
      if (const std::uint64_t lost = blocks_.lost_samples(); lost > 0) {
        coming_ = Capture{.first_sample = passed_, .lost_samples = lost};
      }
    }
    return !coming_ && next_ < layout_.samples();
  }

  // Reads the bytes of the next samples. Where each channel has its own part of the block, several
  // can only be had by reading those parts whole.
  bool hold() {
    constexpr std::uint64_t kUsualBits = 8 << 18;
    const std::uint64_t number_bits = std::uint64_t{2} * layout_.bits;
    held_end_ = layout_.samples();
    if (layout_.time_first || channels_.size() == 1) {
      held_end_ = std::min(held_end_, next_ + kUsualBits / (index_of(0, 1) * number_bits) + 1);
      // Two numbers of 2 bits share a byte, and a pipe cannot give that twice.
      if (held_end_ < layout_.samples() && index_of(channels_.first, held_end_) % 2 == 1)
        ++held_end_;
    }
    const std::uint64_t first_byte = index_of(channels_.first, next_) * number_bits / 8;
    const std::uint64_t end_index =
        index_of(channels_.end - 1, held_end_ - 1) + layout_.polarisations;
    held_index_ = 8 * first_byte / number_bits;
    bytes_.clear();
    if (blocks_.read(first_byte, (end_index * number_bits + 7) / 8 - first_byte, bytes_))
      return true;
    next_ = layout_.samples();
    blocks_.next();  // which finds that the pipe has ended
    return false;
  }

  GuppiBlocks blocks_;
  GuppiLayout layout_;
  bool is_pipe_;
  bool mirrored_;
  IndexRange channels_;            // as the file counts
  std::optional<Capture> coming_;  // which begins at next_
  std::uint64_t next_ = 0;         // sample of the block
  std::uint64_t passed_ = 0;       // samples of the recording
  std::vector<char> bytes_;
  std::uint64_t held_index_ = 0;  // of their first number in the block
  std::uint64_t held_end_ = 0;    // the sample before which they end
  std::vector<std::vector<Sample>> samples_;
};

}  // namespace

std::unique_ptr<SampleStream> open_guppi_stream(const GuppiFiles& files, IndexRange channels,
                                                const Capture& first) {
  return std::make_unique<GuppiStream>(files, channels, first);
}

}  // namespace starsieve
