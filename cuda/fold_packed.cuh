// The sieve that does nearly all the folding: fold_plain.cuh's trees, on 16-bit values that were
// rounded up, two bins to a word. It only says whether any sum reached its limit.
//
// Each sum is kept as  sum - limit + 2^15,  so that bit 15 is that answer and one OR collects it.
// The change of limit from one depth to the next rides along in the three-input addition. A sum
// that falls out of range sets the bit too, which costs time but loses nothing, and a half can
// only disturb the one above it after its own bit is set. docs/cuda.md has the proof.
#pragma once

#include "cuda/fold_plain.cuh"

namespace starsieve::gpu {

inline constexpr int kMostPackedDepths = 12;
// Eight leaves are unrolled: enough loads in flight to hide shared memory's latency.
inline constexpr int kUnrolledDepths = 4;

// What a thread reads from one row of a tile, in one load.
template <int Width>
struct alignas(4 * Width) Words {
  unsigned word[Width];
};

template <int Width, int Depths, int Copies>
class PackedFold {
 public:
  // `top` is the thread's words in row 0 of the tile, whose rows are `stride` apart.
  __device__ __forceinline__ PackedFold(const Words<Width>* top, int stride, const Period& period,
                                        float units_per_mean, float bar) {
#pragma unroll
    for (int copy = 0; copy < Copies; ++copy) copies_[copy] = top + period.offset(copy) * stride;
    int below = 0;
#pragma unroll
    for (int depth = 0; depth < Depths; ++depth) {
      if (depth >= kUnrolledDepths && depth >= period.depths) break;
      const float means = (Copies << depth) + bar * __ldg(period.excess + depth);
      int limit = static_cast<int>(means * units_per_mean);
      if (depth > 0) limit = min(limit, 2 * below);
      const int bias = depth == 0 ? 0x8000 - limit : 2 * below - limit - 0x8000;
      biases_[depth] = static_cast<unsigned>(bias) * 0x10001U;
      halves_[depth] = period.half(depth) * stride;
      below = limit;
    }
  }

  // A bit for each of the thread's columns that may have reached the bar.
  __device__ __forceinline__ unsigned sieve(const Period& period, int stride) {
    const int end = period.trees() * stride;
#pragma unroll 1
    for (int root = 0; root < end; root += stride) walk(root, period.depths);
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
      Words<Width> sum = copies_[0][at];
#pragma unroll
      for (int copy = 1; copy < Copies - 1; ++copy) {
        const Words<Width> next = copies_[copy][at];
#pragma unroll
        for (int w = 0; w < Width; ++w) sum.word[w] += next.word[w];
      }
      const Words<Width> last = copies_[Copies - 1][at];
      return join(sum, last, biases_[0]);
    } else {
      const Words<Width> left = branch<Depth - 1>(at);
      return join(left, branch<Depth - 1>(at + halves_[Depth - 1]), biases_[Depth]);
    }
  }

  // Above the unrolled depths, a tree is walked like a binary counter. Every index is a constant
  // once unrolled, so the waiting sums stay in registers.
  __device__ __forceinline__ void walk(int at, int depths) {
    const int branches = Depths > kUnrolledDepths ? 1 << (depths - kUnrolledDepths) : 1;
    Words<Width> waiting[Depths] = {};
#pragma unroll 1
    for (int count = 0; count < branches; ++count) {
      Words<Width> sum = branch<kBranch>(at);
#pragma unroll
      for (int depth = kBranch; depth < Depths - 1; ++depth) {
        // At the top of the tree the bit is clear as well, and what waits there is never used.
        if ((count >> (depth - kBranch) & 1) == 0) {
          waiting[depth] = sum;
          at += halves_[depth];
          break;
        }
        sum = join(waiting[depth], sum, biases_[depth + 1]);
        at -= halves_[depth];
      }
    }
  }

  const Words<Width>* copies_[Copies];
  int halves_[Depths] = {};
  unsigned biases_[Depths] = {};
  Words<Width> hits_ = {};
};

}  // namespace starsieve::gpu
