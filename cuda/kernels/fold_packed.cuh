// The sieve that does nearly all the folding: fold_plain.cuh's trees, on 16-bit values that were
// rounded up, two bins to a word. It only says whether any sum reached its limit.
//
// Each sum is kept as  sum - limit + 2^15,  so that bit 15 is that answer and one OR collects it.
// The change of limit from one depth to the next rides along in the three-input addition. A sum
// that falls out of range sets the bit too, which costs time but loses nothing, and a half can
// only disturb the one above it after its own bit is set. docs/cuda.md has the proof.
#pragma once

#include "cuda/kernels/fold_plain.cuh"

namespace starsieve::gpu {

inline constexpr int kMostPackedDepths = 12;
// Eight leaves are unrolled: enough loads in flight to hide shared memory's latency.
inline constexpr int kUnrolledDepths = 4;

// What a thread reads from one row of a tile, in one load.
template <int Width>
struct alignas(4 * Width) Words {
  unsigned word[Width];
};

// Places in the tile are kept in bytes, so that a load takes one addition and no multiplication.
template <int Width, int Depths, int Copies>
class PackedFold {
 public:
  // `top` is the place of the thread's words in row 0.
  __device__ __forceinline__ PackedFold(int top, int row_bytes, const Period& period,
                                        float units_per_mean, float bar) {
#pragma unroll
    for (int copy = 0; copy < Copies; ++copy) copies_[copy] = top + period.offset(copy) * row_bytes;
    prepare<0>(row_bytes, period, units_per_mean, bar, 0);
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
      if (hits_.word[w] & 0x80000000U) columns |= 2U << 2 * w;
      if (hits_.word[w] & 0x8000U) columns |= 3U << 2 * w;
    }
    return columns;
  }

 private:
  static constexpr int kBranch = (Depths < kUnrolledDepths ? Depths : kUnrolledDepths) - 1;

  // Depths are template arguments throughout: an array stays in registers only if every index is
  // a constant from the start.
  template <int Depth>
  __device__ __forceinline__ void prepare(int row_bytes, const Period& period, float units_per_mean,
                                          float bar, int limit_below) {
    if constexpr (Depth < Depths) {
      if (Depth > kBranch && Depth >= period.depths) return;
      const float means = (Copies << Depth) + bar * __ldg(period.excess + Depth);
      int limit = static_cast<int>(means * units_per_mean);
      if (Depth > 0) limit = min(limit, 2 * limit_below);
      const int bias = Depth == 0 ? 0x8000 - limit : 2 * limit_below - limit - 0x8000;
      biases_[Depth] = static_cast<unsigned>(bias) * 0x10001U;
      halves_[Depth] = period.half(Depth) * row_bytes;
      prepare<Depth + 1>(row_bytes, period, units_per_mean, bar, limit);
    }
  }

  __device__ __forceinline__ static Words<Width> load(int place) {
    return *reinterpret_cast<const Words<Width>*>(dynamic_shared<char>() + place);
  }

  __device__ __forceinline__ Words<Width> join(const Words<Width>& a, const Words<Width>& b,
                                               unsigned bias) {
    Words<Width> sum;
#pragma unroll
    for (int w = 0; w < Width; ++w) {
      sum.word[w] = a.word[w] + b.word[w] + bias;
      hits_.word[w] |= sum.word[w];
    }
    return sum;
  }

  template <int Depth>
  __device__ __forceinline__ Words<Width> branch(int at) {
    if constexpr (Depth == 0) {
      Words<Width> sum = load(copies_[0] + at);
#pragma unroll
      for (int copy = 1; copy < Copies - 1; ++copy) {
        const Words<Width> next = load(copies_[copy] + at);
#pragma unroll
        for (int w = 0; w < Width; ++w) sum.word[w] += next.word[w];
      }
      return join(sum, load(copies_[Copies - 1] + at), biases_[0]);
    } else {
      const Words<Width> left = branch<Depth - 1>(at);
      return join(left, branch<Depth - 1>(at + halves_[Depth - 1]), biases_[Depth]);
    }
  }

  // Above the unrolled depths, a tree is walked like a binary counter. At its top the bit is
  // clear as well, and what waits there is never used.
  template <int Depth>
  __device__ __forceinline__ void carry(const Words<Width>& sum, int count, int& at) {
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
  Words<Width> waiting_[Depths] = {};
  Words<Width> hits_ = {};
};

}  // namespace starsieve::gpu
