// Cuts the folds of a pass into tiles, blocks and launches.
#pragma once

#include "cuda/kernels/pulses.cuh"

namespace starsieve::gpu {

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
