// Pulses. A block holds a tile of columns in shared memory, a byte for each value. A thread owns
// eight columns (four, if only four fit) at one period after another:
//
//   powers, [time][bin]      tile              a thread's loads for one phase, at period P
//   | . a b c d e f g h .    | abcdefgh ...    ← row i
//   | . a b c d e f g h .  → | abcdefgh ...
//   | . a b c d e f g h .    | abcdefgh ...    ← row i + P, and so on for each copy
//
// Threads lie across columns first, then periods:
//
//   segment   tile row                  a warp reads, for each copy
//   short     128 columns, 128 bytes    two whole rows, of two periods
//   long      8 columns, 8 bytes        32 rows, of 32 periods, that are neighbours or the same
//
// Either way a load spreads over the banks, and no thread needs another's sums. The few periods
// that pass this sieve are folded again in single precision.
#include <initializer_list>

#include "cuda/kernels/fold_tile.cuh"

namespace starsieve::gpu {

inline constexpr int kLargeFoldBlock = 512;
// Tiles are kept this small where they can be, so that several blocks share a multiprocessor.
inline constexpr int kSmallTileBytes = 36 * 1024;
// Of a thread with eight columns. Registers hold no more, and no card has room for a longer tile.
inline constexpr int kMostWideDepths = kMostPackedDepths - 1;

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
__device__ __forceinline__ unsigned sieve_copies(int top, int row_bytes, Period period,
                                                 SieveBar bar) {
  // As constants, these turn divisions into shifts and multiplications.
  period.copies = Copies;
  if (Depths < kUnrolledDepths) period.depths = Depths;
  return PackedFold<Width, Depths, Copies>(top, row_bytes, period, bar).sieve(period, row_bytes);
}

template <int Width, int Depths>
__device__ __forceinline__ unsigned sieve_period(int top, int row_bytes, const Period& period,
                                                 SieveBar bar) {
  if (bar.score < 0) return ~0U;
  if (period.copies == 3) return sieve_copies<Width, Depths, 3>(top, row_bytes, period, bar);
  if (period.copies == 4) return sieve_copies<Width, Depths, 4>(top, row_bytes, period, bar);
  return sieve_copies<Width, Depths, 5>(top, row_bytes, period, bar);
}

// `Depths` is exact if below kUnrolledDepths, and otherwise the most there may be.
template <int Width, int Depths>
__global__ void __launch_bounds__(Depths < kUnrolledDepths ? kBlock : kLargeFoldBlock,
                                  Depths < kUnrolledDepths ? 3 : 1)
    fold_packed(Pass pass, Columns columns, FoldTask task, PeriodNumbers numbers) {
  constexpr int kOwnColumns = kColumnsPerWord * Width;
  __shared__ float first_bar;
  __shared__ float tile_debts[1 << kLog2MostTileColumns];
  const int first_column = (numbers.first_tile + blockIdx.x) << task.tile.log2_columns;
  if (threadIdx.x == 0) first_bar = current_bar(pass, task);
  if (!pack_tile(pass, columns, task.tile, first_column, dynamic_shared<std::uint16_t>(),
                 tile_debts)) {
    return;
  }

  const int log2_lanes = task.tile.log2_columns - 1 - Width;
  const int top = kOwnColumns * (threadIdx.x & ((1 << log2_lanes) - 1));
  const int row_bytes = 1 << task.tile.log2_columns;
  const int own_column = first_column + top;
  const Debts debts = read_debts(tile_debts + top, kOwnColumns);
  const unsigned probed = probed_columns(pass, columns, own_column, kOwnColumns);
  const int end = min(first_number(numbers) + numbers.per_block, numbers.ends[kFamilies - 1]);
  const float slack = score_slack(pass, columns, task, own_column, kOwnColumns);
  float bar = first_bar;
  for (int number = first_number(numbers) + (threadIdx.x >> log2_lanes); number < end;
       number += blockDim.x >> log2_lanes) {
    const Period period = period_numbered(task, numbers, number);
    // The sieve is quicker than a plain fold, so it is tried again whenever the bar has risen.
    for (unsigned left = period.copies == 0 ? 0 : (1U << kOwnColumns) - 1; left != 0;) {
      const unsigned probes = probed & left;
      const float score = bar_under_probes(pass, columns, own_column, probes, period, bar - slack);
      left &=
          debts.unsieved | sieve_period<Width, Depths>(top, row_bytes, period, {score, debts.most});
      if ((probes & ~left) != 0) {
        report_fault(pass, column_at(pass, columns, own_column + __ffs(probes) - 1).job,
                     kWrongSieve);
      }
      for (const float sieved_at = bar; left != 0 && bar == sieved_at; left &= left - 1) {
        bar = recheck_period(pass, columns, own_column + __ffs(left) - 1, period, bar);
      }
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

inline constexpr int kStaticSharedBytes = 576;  // more than fold_packed declares

inline int tile_bytes(int segment_length, int log2_columns) {
  return (segment_length + 1) << log2_columns;
}

FoldTile choose_fold_tile(int segment_length, int depths, int shared_bytes) {
  constexpr FoldTile kUnpacked = {5, false};
  if (depths > kMostPackedDepths) return kUnpacked;
  const int widest = depths > kMostWideDepths ? 2 : kLog2MostTileColumns;
  for (int log2_columns = widest; log2_columns >= 2; --log2_columns) {
    const int room = log2_columns > 3 ? kSmallTileBytes : shared_bytes - kStaticSharedBytes;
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
  if (columns == kColumnsPerWord) return {fold_packed<1, kMostPackedDepths>, threads, 1, 1, bytes};
  const FoldKernel kernel = task.depths == 1   ? fold_packed<2, 1>
                            : task.depths == 2 ? fold_packed<2, 2>
                            : task.depths == 3 ? fold_packed<2, 3>
                                               : fold_packed<2, kMostWideDepths>;
  // A wider tile takes longer to pack, and is used for as many more rounds.
  const int lanes = columns / (2 * kColumnsPerWord);
  return {kernel, threads, lanes, 2 * lanes, bytes};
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
       {fold_packed<1, kMostPackedDepths>, fold_packed<2, kMostWideDepths>}) {
    const cudaError_t error = cudaFuncSetAttribute(
        kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes - kStaticSharedBytes);
    if (error != cudaSuccess) return error;
  }
  return cudaSuccess;
}

}  // namespace starsieve::gpu
