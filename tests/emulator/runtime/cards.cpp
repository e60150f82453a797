#include "tests/emulator/runtime/cards.h"

#include <algorithm>
#include <cstdio>

#include "config.h"
#include "tests/emulator/runtime/machine.h"

namespace starsieve::emulator {
namespace {

constexpr std::initializer_list<int> kNativeTargets = {STARSIEVE_CUDA_NATIVE_TARGETS};
constexpr std::initializer_list<int> kPtxTargets = {STARSIEVE_CUDA_PTX_TARGETS};

struct Generation {
  int capability;
  int multiprocessors;  // of a typical card
  int resident_threads;
  int resident_blocks;
  std::size_t shared_kb;
  std::size_t block_shared_kb;
};

constexpr Generation kGenerations[] = {{0, 5, 2048, 32, 64, 48},      {52, 6, 2048, 32, 96, 48},
                                       {60, 56, 2048, 32, 64, 48},    {61, 15, 2048, 32, 96, 48},
                                       {70, 80, 2048, 32, 96, 96},    {75, 14, 1024, 16, 64, 64},
                                       {80, 108, 2048, 32, 164, 163}, {86, 28, 1536, 16, 100, 99},
                                       {90, 132, 2048, 32, 228, 227}, {120, 30, 1536, 24, 100, 99}};

int capability_of(int device) {
  if (active_fault(device) == Fault::unsupported) return 35;
  const int given = state().machine.cards[device].capability;
  if (given != 0) return given;
  return *(std::empty(kNativeTargets) ? kPtxTargets : kNativeTargets).begin();
}

template <typename Body>
cudaError_t card_call(int device, Body body, Needs needs = Needs::driver) {
  return runtime_call(
      [&] {
        const bool exists = device >= 0 && device < std::ssize(state().machine.cards);
        return exists ? body() : cudaErrorInvalidDevice;
      },
      needs, device);
}

int attribute_of(const cudaDeviceProp& card, cudaDeviceAttr attribute) {
  const std::pair<cudaDeviceAttr, std::size_t> values[] = {
      {cudaDevAttrComputeCapabilityMajor, card.major},
      {cudaDevAttrComputeCapabilityMinor, card.minor},
      {cudaDevAttrMultiProcessorCount, card.multiProcessorCount},
      {cudaDevAttrWarpSize, card.warpSize},
      {cudaDevAttrMaxThreadsPerBlock, card.maxThreadsPerBlock},
      {cudaDevAttrMaxThreadsPerMultiProcessor, card.maxThreadsPerMultiProcessor},
      {cudaDevAttrMaxBlocksPerMultiprocessor, card.maxBlocksPerMultiProcessor},
      {cudaDevAttrMaxGridDimX, card.maxGridSize[0]},
      {cudaDevAttrMaxGridDimY, card.maxGridSize[1]},
      {cudaDevAttrMaxGridDimZ, card.maxGridSize[2]},
      {cudaDevAttrMaxSharedMemoryPerBlock, card.sharedMemPerBlock},
      {cudaDevAttrMaxSharedMemoryPerBlockOptin, card.sharedMemPerBlockOptin},
      {cudaDevAttrMaxSharedMemoryPerMultiprocessor, card.sharedMemPerMultiprocessor},
      {cudaDevAttrL2CacheSize, card.l2CacheSize},
      {cudaDevAttrGlobalMemoryBusWidth, card.memoryBusWidth},
      {cudaDevAttrTextureAlignment, card.textureAlignment},
      {cudaDevAttrTexturePitchAlignment, card.texturePitchAlignment},
      {cudaDevAttrCanMapHostMemory, card.canMapHostMemory},
      {cudaDevAttrPciBusId, card.pciBusID},
      {cudaDevAttrIntegrated, 0},
      {cudaDevAttrClockRate, 1'700'000},
      {cudaDevAttrMemoryClockRate, card.major == 9 ? 2'600'000 : 5'000'000},
      {cudaDevAttrKernelExecTimeout, 0},
      {cudaDevAttrComputeMode,
       active_fault() == Fault::busy ? cudaComputeModeExclusiveProcess : cudaComputeModeDefault}};
  for (const auto& [name, value] : values) {
    if (name == attribute) return static_cast<int>(value);
  }
  die("device attribute %d is not emulated", attribute);
}

}  // namespace

cudaDeviceProp card_properties(int device) {
  const int capability = capability_of(device);
  Generation generation = kGenerations[0];
  for (const Generation& later : kGenerations) {
    if (later.capability <= capability) generation = later;
  }
  cudaDeviceProp card{};
  std::snprintf(card.name, sizeof card.name, "Emulated sm_%d", capability);
  card.major = capability / 10;
  card.minor = capability % 10;
  card.totalGlobalMem = state().machine.cards[device].memory_mb << 20;
  card.totalConstMem = 65536;
  card.multiProcessorCount = generation.multiprocessors;
  card.maxThreadsPerMultiProcessor = generation.resident_threads;
  card.maxBlocksPerMultiProcessor = generation.resident_blocks;
  card.sharedMemPerMultiprocessor = generation.shared_kb << 10;
  card.sharedMemPerBlockOptin = generation.block_shared_kb << 10;
  card.sharedMemPerBlock = kPlainSharedBytes;
  card.regsPerBlock = card.regsPerMultiprocessor = 65536;
  card.warpSize = 32;
  card.maxThreadsPerBlock = card.maxThreadsDim[0] = card.maxThreadsDim[1] = kMostBlockThreads;
  card.maxThreadsDim[2] = 64;
  card.maxGridSize[0] = 0x7fffffff;
  card.maxGridSize[1] = card.maxGridSize[2] = 65535;
  card.maxTexture1D = card.maxTexture2D[0] = card.maxTexture2D[1] = 65536;
  card.l2CacheSize = (card.major == 9 ? 50 : 2) << 20;
  card.memoryBusWidth = card.major == 9 ? 5120 : 128;
  card.textureAlignment = kTextureAlignment;
  card.texturePitchAlignment = kTexturePitchAlignment;
  card.canMapHostMemory = card.unifiedAddressing = card.concurrentKernels = 1;
  card.pciBusID = device + 1;
  return card;
}

// Machine code runs on later minor versions of its own major one, and PTX on anything later.
KernelImage kernel_image(int device) {
  const int capability = capability_of(device);
  int native = 0;
  for (const int target : kNativeTargets) {
    if (target / 10 == capability / 10 && target <= capability) native = target;
  }
  if (native != 0) return {cudaSuccess, native, native};
  int ptx = 0;
  for (const int target : kPtxTargets) {
    if (target <= capability) ptx = target;
  }
  if (ptx == 0) return {cudaErrorNoKernelImageForDevice};
  if (driver_version() < CUDART_VERSION) return {cudaErrorUnsupportedPtxVersion};
  return {cudaSuccess, ptx, capability};
}

}  // namespace starsieve::emulator

using namespace starsieve::emulator;

cudaError_t cudaRuntimeGetVersion(int* version) {
  *version = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int* version) {
  const std::lock_guard lock(state().mutex);
  *version = driver_version();
  return cudaSuccess;
}

// As in NVIDIA's runtime, a failure leaves the count unwritten.
cudaError_t cudaGetDeviceCount(int* count) {
  return card_call(0, [&] {
    *count = static_cast<int>(state().machine.cards.size());
    return cudaSuccess;
  });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return card_call(device, [&] {
    *properties = card_properties(device);
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return card_call(device, [&] {
    *value = attribute_of(card_properties(device), attribute);
    return cudaSuccess;
  });
}

cudaError_t cudaGetDevice(int* device) {
  return card_call(0, [&] {
    *device = current_device();
    return cudaSuccess;
  });
}

cudaError_t cudaSetDevice(int device) {
  const auto choose = [&] {
    current_device() = device;
    return cudaSuccess;
  };
  return card_call(device, choose, Needs::context);
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return card_call(current_device(), [&] {
    state().device_flags[current_device()] = flags;
    return cudaSuccess;
  });
}

cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned /*flags*/) {
  const auto initialise = [&] {
    state().device_flags[device] = device_flags;
    return cudaSuccess;
  };
  return card_call(device, initialise, Needs::context);
}
