// Checks a launch, counts it, and runs its blocks.
#include <algorithm>
#include <cstring>
#include <map>
#include <memory>
#include <numeric>

#include "tests/emulator/runtime/block.h"
#include "tests/emulator/runtime/cards.h"
#include "tests/emulator/runtime/crash.h"
#include "tests/emulator/runtime/machine.h"
#include "tests/emulator/runtime/mapping.h"
#include "tests/emulator/runtime/memory.h"
#include "tests/emulator/runtime/nvtx.h"
#include "tests/emulator/runtime/streams.h"
#include "tests/emulator/runtime/symbols.h"

namespace starsieve::emulator {
namespace {

struct Kernel {
  std::string name;
  std::vector<std::span<char>> shared;
  std::size_t static_bytes = 0;
  std::map<int, std::size_t> opted_bytes;  // of dynamic shared memory, by card

  std::size_t most_dynamic_bytes() const {
    const auto opted = opted_bytes.find(current_device());
    if (opted != opted_bytes.end()) return opted->second;
    return kPlainSharedBytes - std::min(kPlainSharedBytes, static_bytes);
  }
};

struct Grid {
  const Kernel* kernel;
  std::shared_ptr<KernelCall> call;
  dim3 blocks;
  dim3 threads;
  std::size_t shared_bytes;
  std::uint64_t seed;
};

Kernel& kernel_at(const void* function) {
  static auto& kernels = *new std::map<const void*, Kernel>;
  const auto [entry, is_new] = kernels.try_emplace(function);
  Kernel& kernel = entry->second;
  if (!is_new) return kernel;
  kernel.name = function_name(function);
  for (const SharedVariable& variable : shared_variables()) {
    if (variable.function != kernel.name) continue;
    kernel.shared.push_back(variable.bytes);
    kernel.static_bytes += variable.bytes.size();
  }
  return kernel;
}

std::uint64_t volume(dim3 size) { return std::uint64_t{size.x} * size.y * size.z; }

bool within(dim3 size, const int (&limits)[3]) {
  return volume(size) > 0 && size.x <= static_cast<unsigned>(limits[0]) &&
         size.y <= static_cast<unsigned>(limits[1]) && size.z <= static_cast<unsigned>(limits[2]);
}

cudaError_t check_limits(const Grid& grid) {
  const cudaDeviceProp card = card_properties(current_device());
  if (!within(grid.blocks, card.maxGridSize) || !within(grid.threads, card.maxThreadsDim) ||
      volume(grid.threads) > kMostBlockThreads) {
    return cudaErrorInvalidConfiguration;
  }
  const Kernel& kernel = *grid.kernel;
  if (grid.shared_bytes > kernel.most_dynamic_bytes() || kernel.static_bytes > kPlainSharedBytes ||
      grid.shared_bytes + kernel.static_bytes > card.sharedMemPerBlockOptin) {
    return cudaErrorInvalidValue;
  }
  return kernel_image(current_device()).error;
}

void check_pointers(const Kernel& kernel, std::initializer_list<PointerArgument> pointers) {
  int position = 0;
  for (const auto& [address, alignment] : pointers) {
    ++position;
    if (address == nullptr) continue;
    if (place_of(address, 0) == Place::pageable) {
      die("argument %d of %s points to memory that a GPU cannot reach", position,
          kernel.name.c_str());
    }
    if (reinterpret_cast<std::uintptr_t>(address) % alignment != 0) {
      die("argument %d of %s is not aligned to %zu", position, kernel.name.c_str(), alignment);
    }
  }
}

void count_launch(const Grid& grid) {
  const std::uint64_t threads = volume(grid.blocks) * volume(grid.threads);
  const std::string range = innermost_nvtx_range();
  state().counters.threads += threads;
  ++state().counters.launches_by_card[current_device()];
  for (LaunchCount& count : state().counters.by_kernel) {
    if (count.threads_each == threads && count.kernel == grid.kernel->name &&
        count.range == range) {
      ++count.launches;
      return;
    }
  }
  state().counters.by_kernel.push_back({grid.kernel->name, range, threads, 1});
}

void poison(std::span<char> bytes) { std::memset(bytes.data(), kPoison, bytes.size()); }

// Each size has a mapping of its own, so that it ends at a guard page.
char* dynamic_shared_of(std::size_t bytes) {
  static auto& mappings = *new std::map<std::size_t, Mapping>;
  return mappings.try_emplace(bytes, bytes, 16, Mapping::Fill::zeros).first->second.data();
}

void run_grid(const Grid& grid) {
  open_device_memory();
  gridDim = grid.blocks;
  blockDim = grid.threads;
  dynamic_shared_start = dynamic_shared_of(grid.shared_bytes);
  // Those of device functions cannot be told from those of other kernels.
  for (const SharedVariable& variable : shared_variables()) poison(variable.bytes);

  // A stride that shares no factor with the count visits each block once, without a table.
  const std::uint64_t count = volume(grid.blocks);
  const std::uint64_t scrambled = (grid.seed * 0x9e3779b97f4a7c15) >> 16;
  std::uint64_t stride = (scrambled >> 16) % count;
  while (std::gcd(stride, count) != 1) ++stride;
  std::uint64_t index = scrambled % count;

  const std::size_t blanked_bytes = active_fault() == Fault::blank_shared ? grid.shared_bytes : 0;
  set_running_kernel(grid.kernel->name.c_str());
  for (std::uint64_t done = 0; done < count; ++done, index = (index + stride) % count) {
    blockIdx = {static_cast<unsigned>(index % gridDim.x),
                static_cast<unsigned>(index / gridDim.x % gridDim.y),
                static_cast<unsigned>(index / gridDim.x / gridDim.y)};
    poison({dynamic_shared_start, grid.shared_bytes});
    for (const std::span<char> variable : grid.kernel->shared) poison(variable);
    run_block(*grid.call, {dynamic_shared_start, blanked_bytes});
  }
  set_running_kernel(nullptr);
}

}  // namespace

char* dynamic_shared_start = nullptr;

void queue_launch(const void* kernel, KernelCall* call, dim3 grid, dim3 block,
                  std::size_t shared_bytes, cudaStream_t stream,
                  std::initializer_list<PointerArgument> pointers) {
  const std::shared_ptr<KernelCall> owned(call);
  runtime_call([&] {
    const std::uint64_t number = ++state().counters.launches;
    if (const cudaError_t error = obstacle(Needs::context); error != cudaSuccess) return error;
    if (active_fault() == Fault::out_of_memory) return cudaErrorMemoryAllocation;
    const std::uint64_t seed = number + state().machine.seed * std::uint64_t{1'000'003};
    const Grid queued{&kernel_at(kernel), owned, grid, block, shared_bytes, seed};
    if (const cudaError_t error = check_limits(queued); error != cudaSuccess) return error;
    check_pointers(*queued.kernel, pointers);
    count_launch(queued);
    if (state().machine.skip_bodies || active_fault() == Fault::nothing ||
        queued.kernel->name == state().machine.idle_kernel) {
      return enqueue(stream, [] {});
    }
    return enqueue(stream, [queued] { run_grid(queued); });
  });
}

}  // namespace starsieve::emulator

using namespace starsieve::emulator;

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* function) {
  return runtime_call([&] {
    const KernelImage image = kernel_image(current_device());
    *attributes = {};
    attributes->ptxVersion = image.target;
    attributes->binaryVersion = image.machine_code;
    attributes->maxThreadsPerBlock = kMostBlockThreads;
    attributes->sharedSizeBytes = kernel_at(function).static_bytes;
    attributes->maxDynamicSharedSizeBytes = kernel_at(function).most_dynamic_bytes();
    return image.error;
  });
}

cudaError_t cudaFuncSetAttribute(const void* function, cudaFuncAttribute attribute, int value) {
  return runtime_call([&] {
    if (attribute == cudaFuncAttributeMaxDynamicSharedMemorySize) {
      Kernel& kernel = kernel_at(function);
      const std::size_t most = card_properties(current_device()).sharedMemPerBlockOptin;
      if (value < 0 || value + kernel.static_bytes > most) return cudaErrorInvalidValue;
      kernel.opted_bytes[current_device()] = value;
    }
    return kernel_image(current_device()).error;
  });
}

// Registers are not known here, so this is an upper bound.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int* blocks, const void* function, int threads, std::size_t shared_bytes, unsigned /*flags*/) {
  return runtime_call([&] {
    if (threads <= 0) return cudaErrorInvalidValue;
    const cudaDeviceProp card = card_properties(current_device());
    const std::size_t shared =
        std::max<std::size_t>(shared_bytes + kernel_at(function).static_bytes, 1);
    *blocks = std::min({card.maxBlocksPerMultiProcessor, card.maxThreadsPerMultiProcessor / threads,
                        static_cast<int>(card.sharedMemPerMultiprocessor / shared)});
    return cudaSuccess;
  });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* function,
                                                          int threads, std::size_t shared_bytes) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, function, threads,
                                                                shared_bytes, 0);
}
