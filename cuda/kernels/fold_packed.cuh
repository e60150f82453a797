// The sieve that does nearly all the folding: fold_plain.cuh's trees, on values of one byte. It
// only says whether any sum may have reached its limit.
//
//   a row of the tile     | d | c | b | a |    four columns to a word
//   + the other copies    | D | C | B | A |    depth 0: five values fit a byte
//   widened               |   C   |   A   |
//                         |   D   |   B   |    depth 1 and deeper: two columns to a word
//
// A deep sum is kept as  sum - limit + 2^15,  so that bit 15 is the answer and one OR collects it.
// The change of limit from one depth to the next rides along in the three-input addition. A sum
// that falls out of range sets the bit too, which costs time but loses nothing, and a half can
// only disturb the one above it after its own bit is set. docs/cuda.md has the proof.
#pragma once

#include "cuda/kernels/fold_plain.cuh"

namespace starsieve::gpu {

inline constexpr int kMostPackedDepths = 12;
// Eight leaves are unrolled: enough loads in flight to hide shared memory's latency.
inline constexpr int kUnrolledDepths = 4;
inline constexpr int kColumnsPerWord = 4;

// A packed value is in units of this part of its column's mean.
inline constexpr float kUnitsPerMean = 4;
inline constexpr float kLargestPackedValue = 51;

// The most that rounding by a dither takes from a sum. Each term's error has a mean of 0 and a
// variance of at most 1/4, and is never over 1.
__device__ __forceinline__ float dither_margin(float terms) {
  return margin("dither", fminf(kSigmas / 2 * sqrtf(terms), terms));
}

template <int Count>
struct alignas(4 * Count) Words {
  unsigned word[Count];
};

// What a thread's folds have to reach.
struct SieveBar {
  float score;
  float debt;  // the most units that clipping has taken from any of its columns
};

// A thread reads `Width` words of a row in one load. Places in the tile are kept in bytes, so that
// a load takes one addition and no multiplication.
template <int Width, int Depths, int Copies>
class PackedFold {
 public:
  // `top` is the place of the thread's words in row 0.
  __device__ __forceinline__ PackedFold(int top, int row_bytes, const Period& period,
                                        SieveBar bar) {
#pragma unroll
    for (int copy = 0; copy < Copies; ++copy) copies_[copy] = top + period.offset(copy) * row_bytes;
    prepare<0>(row_bytes, period, bar, 0);
  }

  // A bit for each of the thread's columns that may have reached the bar.
  __device__ __forceinline__ unsigned sieve(const Period& period, int row_bytes) {
    const int branches = Depths > kUnrolledDepths ? 1 << (period.depths - kUnrolledDepths) : 1;
    const int end = period.trees() * row_bytes;
#pragma unroll 1
    for (int root = 0; root < end; root += row_bytes) {
      int at = root;
#pragma unroll 1
      for (int count = 0; count < branches; ++count) carry<kBranch>(branch<kBranch>(at), count, at);
    }
    unsigned columns = 0;
#pragma unroll
    for (int w = 0; w < Width; ++w) {
      columns |= columns_hit(shallow_hits_.word[w], hits_.word[2 * w], hits_.word[2 * w + 1])
                 << kColumnsPerWord * w;
    }
    return columns;
  }

 private:
  using Bytes = Words<Width>;
  using Halves = Words<2 * Width>;

  static constexpr int kBranch = (Depths < kUnrolledDepths ? Depths : kUnrolledDepths) - 1;

  __device__ __forceinline__ static unsigned columns_hit(unsigned shallow, unsigned even,
                                                         unsigned odd) {
    const auto halves_hit = [](unsigned word) { return word & 0x8000U ? 5U : word >> 31 << 2; };
    // The product gathers bit 7 of each byte into the top four bits.
    const unsigned bytes_hit = (shallow & 0x80808080U) * 0x204081U >> 28;
    return bytes_hit | halves_hit(even) | halves_hit(odd) << 1;
  }

  // Depths are template arguments throughout: an array stays in registers only if every index is
  // a constant from the start. A limit may always be lowered, to keep the sums in range.
  template <int Depth>
  __device__ __forceinline__ void prepare(int row_bytes, const Period& period, SieveBar bar,
                                          int limit_below) {
    if constexpr (Depth < Depths) {
      if (Depth > kBranch && Depth >= period.depths) return;
      constexpr float kTerms = Copies << Depth;
      constexpr float kMostExcess = 0x2000;
      const float excess =
          fminf(kUnitsPerMean * bar.score * __ldg(period.excess + Depth), kMostExcess);
      int limit =
          static_cast<int>(kUnitsPerMean * kTerms - dither_margin(kTerms) + excess - bar.debt);
      if constexpr (Depth == 0) {
        // Only a debt takes the limit under 1, and a sum that owes any holds a clipped value.
        biases_[0] = static_cast<unsigned>(0x80 - min(max(limit, 1), 0x80)) * 0x01010101U;
      } else {
        if (Depth > 1) limit = min(limit, 2 * limit_below);
        const int bias = Depth == 1 ? 0x8000 - limit : 2 * limit_below - limit - 0x8000;
        biases_[Depth] = static_cast<unsigned>(bias) * 0x10001U;
      }
      halves_[Depth] = period.half(Depth) * row_bytes;
      prepare<Depth + 1>(row_bytes, period, bar, limit);
    }
  }

  // Bit 7 of a byte is set once a sum has reached its limit, by the bias or by the sum itself.
  __device__ __forceinline__ Halves leaf(int at) {
    Bytes sum = {};
#pragma unroll
    for (int copy = 0; copy < Copies; ++copy) {
      const auto next =
          *reinterpret_cast<const Bytes*>(dynamic_shared<char>() + copies_[copy] + at);
#pragma unroll
      for (int w = 0; w < Width; ++w) sum.word[w] += next.word[w];
    }
    Halves wide;
#pragma unroll
    for (int w = 0; w < Width; ++w) {
      shallow_hits_.word[w] |= sum.word[w] | (sum.word[w] + biases_[0]);
      wide.word[2 * w] = sum.word[w] & 0x00ff00ffU;
      wide.word[2 * w + 1] = __byte_perm(sum.word[w], 0, 0x4341);
    }
    return wide;
  }

  __device__ __forceinline__ Halves join(const Halves& a, const Halves& b, unsigned bias) {
    Halves sum;
#pragma unroll
    for (int w = 0; w < 2 * Width; ++w) {
      sum.word[w] = a.word[w] + b.word[w] + bias;
      hits_.word[w] |= sum.word[w];
    }
    return sum;
  }

  template <int Depth>
  __device__ __forceinline__ Halves branch(int at) {
    if constexpr (Depth == 0) {
      return leaf(at);
    } else {
      const Halves left = branch<Depth - 1>(at);
      return join(left, branch<Depth - 1>(at + halves_[Depth - 1]), biases_[Depth]);
    }
  }

  // Above the unrolled depths, a tree is walked like a binary counter. At its top the bit is
  // clear as well, and what waits there is never used.
  template <int Depth>
  __device__ __forceinline__ void carry(const Halves& sum, int count, int& at) {
    if constexpr (Depth + 1 < Depths) {
      if ((count & 1 << (Depth - kBranch)) == 0) {
        waiting_[Depth] = sum;
        at += halves_[Depth];
      } else {
        at -= halves_[Depth];
        carry<Depth + 1>(join(waiting_[Depth], sum, biases_[Depth + 1]), count, at);
      }
    }
  }

  int copies_[Copies];
  int halves_[Depths] = {};
  unsigned biases_[Depths] = {};
  Halves waiting_[Depths] = {};
  Bytes shallow_hits_ = {};
  Halves hits_ = {};
};

}  // namespace starsieve::gpu
