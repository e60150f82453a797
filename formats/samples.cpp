#include "formats/samples.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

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

// The compiler maps these to SSE2, NEON or plain numbers. Each holds the parts of two samples.
using FourParts = float __attribute__((vector_size(16)));
using FourCodes = std::int32_t __attribute__((vector_size(16)));

// The floor of `values` within 0 … most; 0 for a NaN.
FourCodes clipped_floor(FourParts values, float most) {
  values = values > 0 ? values : 0;
  return __builtin_convertvector(values < most ? values : most, FourCodes);
}

// A comparison that holds gives -1.
template <int kBits>
FourCodes codes_of(FourParts parts) {
  constexpr float kOuterEdge = (1 + kOuterLevel) / 2;
  if constexpr (kBits == 2) return -(parts >= 0);
  if constexpr (kBits == 4) return -((parts >= -kOuterEdge) + (parts >= 0) + (parts >= kOuterEdge));
  if constexpr (kBits == 8) return clipped_floor(parts + 8, 15);
  return clipped_floor(parts + 128.5F, 255) ^ 0x80;
}

// In batches of a fixed size, whose loops are vectorised.
template <int kBits>
std::string pack_at_depth(std::span<const Sample> samples) {
  constexpr std::size_t kPerWord = 16 / kBits;
  constexpr std::size_t kBatch = 256;
  std::string bytes(packed_size(samples.size(), kBits), '\0');
  std::array<std::int32_t, 2 * kBatch> codes{};
  std::array<Sample, kBatch> last_batch{};
  std::array<std::uint8_t, kBatch * kBits / 8> packed{};
  for (std::size_t first = 0; first < samples.size(); first += kBatch) {
    const std::size_t count = std::min(kBatch, samples.size() - first);
    const Sample* batch = &samples[first];
    if (count < kBatch) batch = std::copy_n(batch, count, last_batch.data()) - count;
    for (std::size_t i = 0; i < kBatch; i += 2) {
      FourParts parts;
      std::memcpy(&parts, batch + i, sizeof parts);
      const FourCodes four = codes_of<kBits>(parts);
      std::memcpy(&codes[2 * i], &four, sizeof four);
    }
    std::fill(codes.begin() + 2 * count, codes.end(), 0);
    for (std::size_t index = 0; index < kBatch / kPerWord; ++index) {
      std::int32_t word = 0;
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kPerWord; ++i) {
        const std::int32_t real = codes[2 * (index * kPerWord + i)];
        const std::int32_t imag = codes[2 * (index * kPerWord + i) + 1];
        word |= (kBits == 16 ? imag << 8 | real : real << kBits / 2 | imag) << i * kBits;
      }
      packed[2 * index] = static_cast<std::uint8_t>(word >> 8);
      packed[2 * index + 1] = static_cast<std::uint8_t>(word);
    }
    std::memcpy(&bytes[first * kBits / 8], packed.data(), packed_size(count, kBits));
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
