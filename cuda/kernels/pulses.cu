// Pulses. A block holds a tile of columns in shared memory, and a thread owns four of them (two, if
// only two fit) at one period after another. Threads lie across columns first, then periods:
//
//   segment   tile row                 a warp reads, for each copy
//   short     64 columns, 128 bytes    two whole rows, of two periods
//   long      4 columns, 8 bytes       32 rows, of 32 periods, that are neighbours or the same
//
// Either way a load spreads over the banks, and no thread needs another's sums.
#include <initializer_list>

#include "cuda/kernels/fold_packed.cuh"

namespace starsieve::gpu {

inline constexpr int kLargeFoldBlock = 512;
// Tiles are kept this small where they can be, so that several blocks share a multiprocessor.
inline constexpr int kSmallTileBytes = 36 * 1024;

// Periods are numbered through the three families. Each family starts a new warp, so that a warp
// runs one kind of fold; the numbers in between stand for no period.
struct PeriodNumbers {
  int ends[kFamilies];
  int per_block;
  // Of this launch.
  int first_tile;
  int first_part;
};

__device__ inline int first_number(const PeriodNumbers& numbers) {
  return (numbers.first_part + blockIdx.y) * numbers.per_block;
}

// Its `copies` is 0 if the number stands for none.
__device__ __forceinline__ Period period_numbered(const FoldTask& task,
                                                  const PeriodNumbers& numbers, int number) {
  Period period = {};
#pragma unroll
  for (int f = 0; f < kFamilies; ++f) {
    const PeriodRange& family = task.families[f];
    const int p = family.top - (number - (f == 0 ? 0 : numbers.ends[f - 1]));
    if (p <= family.top && p > family.bottom) {
      period = period_of(family, kFewestCopies + f, p, task.depths);
    }
  }
  return period;
}

// The bar as earlier blocks have raised it. An old value is as safe as a new one.
__device__ inline float current_bar(const Pass& pass, const FoldTask& task) {
  const volatile int* bars = pass.totals->bars;
  return fmaxf(task.bar, __int_as_float(bars[kPulse]));
}

__device__ inline unsigned pack_value(float value, float gain, float blank) {
  return __float2uint_ru(fminf(value * gain + blank, kLargestPackedValue));
}

// A column that is not to be folded gets its mean throughout, which never passes the sieve.
__device__ inline void pack_tile(const Pass& pass, const Columns& columns, const FoldTask& task,
                                 int first_column, unsigned* tile) {
  const int log2_words = task.tile.log2_columns - 1;
  const int word = threadIdx.x & ((1 << log2_words) - 1);
  const int index = first_column + 2 * word;
  const bool exists = index < columns.count;
  const Column column = column_at(pass, columns, exists ? index : 0);
  const float2 means = exists ? *reinterpret_cast<const float2*>(columns.means + index) : float2{};
  const float units = task.units_per_mean * (1 + kFloatMargin / 2);
  const auto gain = [&](float mean) {
    return mean > 0 ? units / bound_mean(pass, mean, columns.length).least : 0;
  };
  const float2 gains = {gain(means.x), gain(means.y)};
  const float2 blanks = {means.x > 0 ? 0 : units - 1, means.y > 0 ? 0 : units - 1};
  const int first_row = threadIdx.x >> log2_words;
  const int rows_at_once = blockDim.x >> log2_words;
#pragma unroll 8
  for (int i = first_row; i < columns.length; i += rows_at_once) {
    const float2 two =
        __ldg(reinterpret_cast<const float2*>(column.first + (i << pass.log2_length)));
    tile[(i << log2_words) + word] =
        pack_value(two.x, gains.x, blanks.x) | pack_value(two.y, gains.y, blanks.y) << 16;
  }
  if (first_row == 0) tile[(columns.length << log2_words) + word] = 0;
}

// A bit for each of `count` columns that belongs to a probe, and is to be folded.
__device__ inline unsigned probed_columns(const Pass& pass, const Columns& columns, int first,
                                          int count) {
  unsigned probed = 0;
#pragma unroll 1
  for (int i = 0; pass.probed && i < count && first + i < columns.count; ++i) {
    const Column column = column_at(pass, columns, first + i);
    if (is_probe(pass, {column.job, column.bin, kPulse}) && columns.means[first + i] > 0) {
      probed |= 1U << i;
    }
  }
  return probed;
}

// How far the error of rough powers can lower a score, in any of `count` columns.
__device__ inline float score_slack(const Pass& pass, const Columns& columns, const FoldTask& task,
                                    int first, int count) {
  float faintest = kInfinity;
#pragma unroll 1
  for (int i = first; pass.is_rough() && i < min(first + count, columns.count); ++i) {
    const float mean = columns.means[i];
    if (mean > 0) faintest = fminf(faintest, bound_mean(pass, mean, columns.length).least);
  }
  return pass.error.spread() * task.root_per_excess / sqrtf(faintest);
}

// A probe seldom reaches the bar, so the sieve is tried on it at a bar just under its own score.
__device__ __forceinline__ float bar_under_probes(const Pass& pass, const Columns& columns,
                                                  int first, unsigned probed, const Period& period,
                                                  float bar) {
  for (; probed != 0; probed &= probed - 1) {
    const int index = first + __ffs(probed) - 1;
    const Column column = column_at(pass, columns, index);
    bar =
        fminf(bar, score_period(pass, column, columns.length, columns.means[index], period).lowest);
  }
  return bar;
}

template <int Width, int Depths, int Copies>
__device__ __forceinline__ unsigned sieve_period(int top, int row_bytes, Period period,
                                                 const FoldTask& task, float bar) {
  // As constants, these turn divisions into shifts and multiplications.
  period.copies = Copies;
  if (Depths < kUnrolledDepths) period.depths = Depths;
  return PackedFold<Width, Depths, Copies>(top, row_bytes, period, task.units_per_mean, bar)
      .sieve(period, row_bytes);
}

// `Depths` is exact if below kUnrolledDepths, and otherwise the most there may be.
template <int Width, int Depths>
__global__ void __launch_bounds__(kLargeFoldBlock, Depths < kUnrolledDepths ? 2 : 1)
    fold_packed(Pass pass, Columns columns, FoldTask task, PeriodNumbers numbers) {
  __shared__ float first_bar;
  const int first_column = (numbers.first_tile + blockIdx.x) << task.tile.log2_columns;
  if (threadIdx.x == 0) first_bar = current_bar(pass, task);
  pack_tile(pass, columns, task, first_column, dynamic_shared<unsigned>());
  __syncthreads();

  const int log2_lanes = task.tile.log2_columns - Width;
  const int lane = threadIdx.x & ((1 << log2_lanes) - 1);
  const int top = lane * sizeof(Words<Width>);
  const int row_bytes = 2 << task.tile.log2_columns;
  const int own_column = first_column + 2 * Width * lane;
  const unsigned probed = probed_columns(pass, columns, own_column, 2 * Width);
  const int end = min(first_number(numbers) + numbers.per_block, numbers.ends[kFamilies - 1]);
  const float slack = score_slack(pass, columns, task, own_column, 2 * Width);
  float bar = first_bar;
  for (int number = first_number(numbers) + (threadIdx.x >> log2_lanes); number < end;
       number += blockDim.x >> log2_lanes) {
    const Period period = period_numbered(task, numbers, number);
    if (period.copies == 0) continue;
    const float sieve_bar =
        bar_under_probes(pass, columns, own_column, probed, period, bar - slack);
    unsigned passed = 0;
    if (sieve_bar < 0) {
      passed = (1U << 2 * Width) - 1;
    } else if (period.copies == 3) {
      passed = sieve_period<Width, Depths, 3>(top, row_bytes, period, task, sieve_bar);
    } else if (period.copies == 4) {
      passed = sieve_period<Width, Depths, 4>(top, row_bytes, period, task, sieve_bar);
    } else {
      passed = sieve_period<Width, Depths, 5>(top, row_bytes, period, task, sieve_bar);
    }
    if ((probed & ~passed) != 0) {
      report_fault(pass, column_at(pass, columns, own_column + __ffs(probed) - 1).job, kWrongSieve);
    }
    for (; passed != 0; passed &= passed - 1) {
      bar = recheck_period(pass, columns, own_column + __ffs(passed) - 1, period, bar);
    }
  }
}

// A thread owns one column at one period.
__global__ void fold_unpacked(Pass pass, Columns columns, FoldTask task, PeriodNumbers numbers) {
  __shared__ float first_bar;
  if (threadIdx.x == 0) first_bar = current_bar(pass, task);
  __syncthreads();
  const int log2_lanes = task.tile.log2_columns;
  const int column =
      ((numbers.first_tile + blockIdx.x) << log2_lanes) + (threadIdx.x & ((1 << log2_lanes) - 1));
  const Period period =
      period_numbered(task, numbers, first_number(numbers) + (threadIdx.x >> log2_lanes));
  if (period.copies != 0) recheck_period(pass, columns, column, period, first_bar);
}

using FoldKernel = void (*)(Pass, Columns, FoldTask, PeriodNumbers);

inline constexpr int kStaticSharedBytes = 64;  // more than fold_packed declares

inline int tile_bytes(int segment_length, int log2_columns) {
  return (segment_length + 1) * 2 << log2_columns;
}

FoldTile choose_fold_tile(int segment_length, int depths, int shared_bytes) {
  constexpr FoldTile kUnpacked = {5, false};
  if (depths > kMostPackedDepths) return kUnpacked;
  for (int log2_columns = 6; log2_columns >= 1; --log2_columns) {
    const int room = log2_columns > 2 ? kSmallTileBytes : shared_bytes - kStaticSharedBytes;
    if (tile_bytes(segment_length, log2_columns) <= room) return {log2_columns, true};
  }
  return kUnpacked;
}

struct FoldBlock {
  FoldKernel kernel;
  int threads;
  int lanes;   // threads that share a period
  int rounds;  // periods for each thread
  int shared_bytes;
};

inline FoldBlock fold_block(const FoldTask& task, int segment_length) {
  const int columns = 1 << task.tile.log2_columns;
  if (!task.tile.packed) return {fold_unpacked, kBlock, columns, 1, 0};
  const int bytes = tile_bytes(segment_length, task.tile.log2_columns);
  const int threads = bytes > kSmallTileBytes ? kLargeFoldBlock : kBlock;
  if (columns == 2) return {fold_packed<1, kMostPackedDepths>, threads, 1, 1, bytes};
  const FoldKernel kernel = task.depths == 1   ? fold_packed<2, 1>
                            : task.depths == 2 ? fold_packed<2, 2>
                            : task.depths == 3 ? fold_packed<2, 3>
                                               : fold_packed<2, kMostPackedDepths>;
  // A wider tile takes longer to pack, and is used for as many more rounds.
  return {kernel, threads, columns / 4, columns / 2, bytes};
}

inline PeriodNumbers number_periods(const FoldTask& task, const FoldBlock& block) {
  PeriodNumbers numbers = {};
  const int per_warp = kWarp / block.lanes;
  int end = 0;
  for (int f = 0; f < kFamilies; ++f) {
    const int periods = task.families[f].top - task.families[f].bottom;
    if (periods > 0) end += divide_up(periods, per_warp) * per_warp;
    numbers.ends[f] = end;
  }
  numbers.per_block = block.threads / block.lanes * block.rounds;
  return numbers;
}

// The size of even shares of `count` that are at most `most`, or else 1.
inline int even_share(int count, double most) {
  return divide_up(count, divide_up(count, static_cast<int>(fmax(fmin(most, 1.0 * count), 1.0))));
}

cudaError_t launch_folds(const Pass& pass, const Columns& columns, const FoldTask& task) {
  constexpr double kMostGridRows = 65535;
  const FoldBlock block = fold_block(task, columns.length);
  PeriodNumbers numbers = number_periods(task, block);
  const int parts = divide_up(numbers.ends[kFamilies - 1], numbers.per_block);
  if (parts == 0) return cudaSuccess;
  const int tiles = divide_up(columns.count, 1 << task.tile.log2_columns);
  const double tiles_per_launch = task.columns_per_launch / (1 << task.tile.log2_columns);
  const int tiles_each = even_share(tiles, tiles_per_launch);
  const int parts_each = even_share(parts, fmin(tiles_per_launch * parts, kMostGridRows));
  for (int tile = 0; tile < tiles; tile += tiles_each) {
    for (int part = 0; part < parts; part += parts_each) {
      numbers.first_tile = tile;
      numbers.first_part = part;
      const dim3 grid(tiles - tile < tiles_each ? tiles - tile : tiles_each,
                      parts - part < parts_each ? parts - part : parts_each);
      const LaunchShape shape = {grid, dim3(block.threads),
                                 static_cast<std::size_t>(block.shared_bytes), pass.stream};
      const cudaError_t error = launch(block.kernel, shape, pass, columns, task, numbers);
      if (error != cudaSuccess) return error;
    }
  }
  return cudaSuccess;
}

cudaError_t prepare_kernels(int shared_bytes) {
  for (const FoldKernel kernel :
       {fold_packed<1, kMostPackedDepths>, fold_packed<2, kMostPackedDepths>}) {
    const cudaError_t error = cudaFuncSetAttribute(
        kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes - kStaticSharedBytes);
    if (error != cudaSuccess) return error;
  }
  return cudaSuccess;
}

}  // namespace starsieve::gpu
