#include "formats/samples.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace starsieve {
namespace {

constexpr float kOuterLevel = 3.335875F;

// `code` is one half of a sample.
float level_of(unsigned code, int bits) {
  constexpr std::array kFourLevels = {-kOuterLevel, -1.0F, 1.0F, kOuterLevel};
  switch (bits) {
    case 2:
      return code == 0 ? -1.0F : 1.0F;
    case 4:
      return kFourLevels[code];
    case 8:
      return static_cast<float>(code) - 7.5F;
    default:
      return static_cast<std::int8_t>(code);
  }
}

// The floor of `value` within 0 … most; 0 for a NaN.
unsigned clipped_floor(float value, float most) {
  return static_cast<unsigned>(static_cast<int>(std::min(std::max(0.0F, value), most)));
}

template <int kBits>
unsigned code_of(float part) {
  constexpr float kOuterEdge = (1 + kOuterLevel) / 2;
  if constexpr (kBits == 2) return part >= 0;
  if constexpr (kBits == 4) return (part >= -kOuterEdge) + (part >= 0) + (part >= kOuterEdge);
  if constexpr (kBits == 8) return clipped_floor(part + 8, 15);
  return clipped_floor(part + 128.5F, 255) ^ 0x80;
}

template <int kBits>
std::string pack_at_depth(std::span<const Sample> samples) {
  constexpr std::size_t kPerWord = 16 / kBits;
  std::string bytes(packed_size(samples.size(), kBits), '\0');
  char* next = bytes.data();
  for (std::size_t first = 0; first < samples.size(); first += kPerWord) {
    unsigned word = 0;
    for (std::size_t i = 0; i < std::min(kPerWord, samples.size() - first); ++i) {
      const unsigned real = code_of<kBits>(samples[first + i].real());
      const unsigned imag = code_of<kBits>(samples[first + i].imag());
      word |= (kBits == 16 ? imag << 8 | real : real << kBits / 2 | imag) << i * kBits;
    }
    *next++ = static_cast<char>(word >> 8);
    *next++ = static_cast<char>(word);
  }
  return bytes;
}

}  // namespace

std::vector<Sample> unpack_samples(std::string_view bytes, std::size_t count, int bits) {
  const int half = bits / 2;
  const unsigned mask = (1U << half) - 1;
  std::array<float, 256> levels{};
  for (unsigned code = 0; code <= mask; ++code) levels[code] = level_of(code, bits);

  std::vector<Sample> samples(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t bit = i * bits;
    const unsigned word = static_cast<std::uint8_t>(bytes[bit / 16 * 2]) << 8 |
                          static_cast<std::uint8_t>(bytes[bit / 16 * 2 + 1]);
    const float lower = levels[word >> bit % 16 & mask];
    const float upper = levels[word >> (bit % 16 + half) & mask];
    samples[i] = bits == 16 ? Sample(lower, upper) : Sample(upper, lower);
  }
  return samples;
}

std::string pack_samples(std::span<const Sample> samples, int bits) {
  switch (bits) {
    case 2:
      return pack_at_depth<2>(samples);
    case 4:
      return pack_at_depth<4>(samples);
    case 8:
      return pack_at_depth<8>(samples);
    case 16:
      return pack_at_depth<16>(samples);
    default:
      throw InputError("wu_bits_per_sample is " + std::to_string(bits) + ", not 2, 4, 8 or 16");
  }
}

float best_noise_sigma(int bits) {
  // The least loss to quantising Gaussian noise: an outer edge at 0.9816 sigma for 4 levels, and
  // steps of 0.3352 sigma for 16. With 256 the loss is tiny, and headroom for signals counts more.
  return bits == 2 ? 1.0F : bits == 4 ? 2.2086F : bits == 8 ? 2.983F : 20.0F;
}

}  // namespace starsieve
