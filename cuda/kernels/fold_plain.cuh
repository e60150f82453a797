// Folding one column at one period in single precision: the verdict on what the packed sieve lets
// through, and the whole search where a segment is too long to pack.
//
// The folds of a period form trees. Phase i at depth d + 1 is the sum of phases i and i + half(d)
// at depth d, so a thread can walk depth first, and hold one waiting sum for each depth:
//
//   depth 2            (i)
//   depth 1      (i)         (i+h1)
//   depth 0   (i) (i+h0)  (i+h1) (i+h1+h0)
//
// Halving an odd number of phases leaves the middle one out. One more tree than the deepest fold
// has phases reaches all of those, and reads at most one value past the end of the segment.
#pragma once

#include "cuda/kernels/column.cuh"
#include "engine/plan/fold_plan.h"

namespace starsieve::gpu {

inline constexpr int kMostDepths = 21;  // of a segment of 2^24 values
// Interference passes at thousands of periods. After this many, the whole series is nominated.
inline constexpr unsigned kMostFoldsOfARow = 32;

struct Period {
  int p;  // the period is p / (copies - 1)
  int copies;
  int phases;  // at depth 0
  int depths;
  const float* excess;  // by depth

  __device__ int offset(int copy) const { return copy_offset(p, copy, copies - 1); }
  __device__ int half(int depth) const { return ((phases >> depth) + 1) >> 1; }
  __device__ int trees() const { return ((phases - 1) >> (depths - 1)) + 1; }
};

__device__ __forceinline__ Period period_of(const PeriodRange& family, int copies, int p,
                                            int depths) {
  const int phases = p / (copies - 1);
  return {p, copies, phases, depths, family.excess + (phases - family.fewest_phases) * depths};
}

// The highest sum at each depth.
__device__ inline void fold_column(const Column& column, const Period& period, float* highest) {
  const int offsets[] = {period.offset(1), period.offset(2), period.offset(3), period.offset(4)};
  float waiting[kMostDepths];
  for (int depth = 0; depth < period.depths; ++depth) highest[depth] = 0;
  for (int tree = 0; tree < period.trees(); ++tree) {
    int phase = tree;
    for (int leaf = 0; leaf < 1 << (period.depths - 1); ++leaf) {
      float sum = 0;
      if (phase < period.phases) {
        sum = column[phase] + column[phase + offsets[0]] + column[phase + offsets[1]];
        if (period.copies > 3) sum += column[phase + offsets[2]];
        if (period.copies > 4) sum += column[phase + offsets[3]];
      }
      for (int depth = 0;; ++depth) {
        if (phase < period.phases >> depth) highest[depth] = fmaxf(highest[depth], sum);
        if (depth + 1 == period.depths) break;
        if ((leaf >> depth & 1) == 0) {
          waiting[depth] = sum;
          phase += period.half(depth);
          break;
        }
        sum += waiting[depth];
        phase -= period.half(depth);
      }
    }
  }
}

__device__ inline Score score_period(const Pass& pass, const Column& column, int length, float mean,
                                     const Period& period) {
  float highest[kMostDepths];
  fold_column(column, period, highest);
  const MeanBounds bounds = bound_mean(pass, mean, length);
  Score best = {-kInfinity, -kInfinity, -kInfinity};
  for (int depth = 0; depth < period.depths; ++depth) {
    const int terms = period.copies << depth;
    const float per_excess = __fdividef(1.0F, __ldg(period.excess + depth));
    const auto score = [&](float sum, float unit) {
      return (__fdividef(sum, unit) - terms) * per_excess;
    };
    best = {fmaxf(best.lowest, score(pass.error.least_true(highest[depth], terms), bounds.most)),
            fmaxf(best.measure, score(highest[depth], mean)),
            fmaxf(best.highest, score(pass.error.most_true(highest[depth], terms), bounds.least))};
  }
  return best;
}

// Nominates the column's series if this period reaches the bar. Returns the bar as it then stands.
__device__ __forceinline__ float recheck_period(const Pass& pass, const Columns& columns, int index,
                                                const Period& period, float bar) {
  const float mean = index < columns.count ? columns.means[index] : 0;
  if (mean == 0) return bar;
  const Column column = column_at(pass, columns, index);
  const Row row = {column.job, column.bin, kPulse};
  unsigned* reports = &columns.reports[(column.job << pass.log2_length) + column.bin];
  if (atomicOr(reports, 0U) > kMostFoldsOfARow && !is_probe(pass, row)) return bar;

  const Score score = score_period(pass, column, columns.length, mean, period);
  answer_probe(pass, row, score.measure);
  bar = fmaxf(bar, raise_bar(pass, kPulse, score, 1));
  if (score.highest < bar) return bar;

  const bool may_report = score.highest >= 1;
  const unsigned earlier = may_report ? atomicAdd(reports, 1U) : 0;
  const Finding fold = {may_report, score.highest, kUnmeasured, column.segment, period.p};
  if (earlier <= kMostFoldsOfARow)
    nominate(pass, row, earlier < kMostFoldsOfARow ? fold : Finding{});
  return bar;
}

}  // namespace starsieve::gpu
