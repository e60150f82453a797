#include "cuda/runtime/devices.h"

#include <fmt/core.h>

#include <algorithm>

#include "config.h"
#include "cuda/kernels/kernels.h"
#include "cuda/runtime/cufft_library.h"
#include "cuda/runtime/runtime.h"
#include "engine/screen/screen.h"

namespace starsieve::gpu {
namespace {

std::vector<int> native_targets() { return {STARSIEVE_CUDA_NATIVE_TARGETS}; }
std::vector<int> ptx_targets() { return {STARSIEVE_CUDA_PTX_TARGETS}; }

Code embedded_code_for(const Card& card) {
  return code_for(card.capability, native_targets(), ptx_targets());
}

std::string list_targets(const std::vector<int>& targets, const char* prefix) {
  std::string text;
  for (const int target : targets) {
    text += fmt::format("{}{}{}", text.empty() ? "" : ", ", prefix, target);
  }
  return text.empty() ? "none" : text;
}

// 0 if there is no driver.
int driver_version() {
  int version = 0;
  return cudaDriverGetVersion(&version) == cudaSuccess ? version : 0;
}

std::string version_text(int version) {
  return fmt::format("{}.{}", version / 1000, version % 1000 / 10);
}

[[noreturn]] void refuse(const std::string& reason) {
  cudaGetLastError();
  throw ScreenFailure(ScreenFailure::Cause::unavailable, reason);
}

std::string explain_old_driver() {
  return fmt::format(
      "the NVIDIA driver supports CUDA {}, but this program was built with CUDA {}. Update the "
      "driver, or build with an older toolkit (./configure --with-cuda=DIR)",
      version_text(driver_version()), version_text(CUDART_VERSION));
}

std::string explain_no_cards(cudaError_t error) {
  // The runtime gives the same error for no driver as for an old one.
  if (driver_version() == 0) {
    return fmt::format(
        "no NVIDIA driver was found (libcuda.so.1). To use an NVIDIA card, install a driver that "
        "supports CUDA {}",
        version_text(CUDART_VERSION));
  }
  if (error == cudaErrorInsufficientDriver) return explain_old_driver();
  if (error == cudaSuccess || error == cudaErrorNoDevice) {
    return "the NVIDIA driver sees no card. Check nvidia-smi, CUDA_VISIBLE_DEVICES and this "
           "user's access to /dev/nvidia*";
  }
  return fmt::format(
      "the NVIDIA driver did not start: {}. Check nvidia-smi; after a driver update, reboot",
      describe_error(error));
}

std::string explain_mismatch(const Card& card) {
  const bool dropped = CUDART_VERSION >= 13000 && card.capability < 75;
  return fmt::format(
      "the card is sm_{0}, but this program has machine code for {1} and PTX for {2}. Build it "
      "with ./configure --with-cuda-arch={0}{3}",
      card.capability, list_targets(native_targets(), "sm_"),
      list_targets(ptx_targets(), "compute_"),
      dropped ? " and a toolkit older than CUDA 13 (--with-cuda=DIR)" : "");
}

std::string explain_closed_card(const Card& card, cudaError_t error) {
  switch (error) {
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction:
      return explain_mismatch(card);
    case cudaErrorUnsupportedPtxVersion:
    case cudaErrorJitCompilerNotFound:
      return fmt::format(
          "the driver (CUDA {}) cannot compile this program's PTX (CUDA {}). Update the driver, or "
          "build with ./configure --with-cuda-arch={}",
          version_text(driver_version()), version_text(CUDART_VERSION), card.capability);
    case cudaErrorDevicesUnavailable:
    case cudaErrorMemoryAllocation:
      return fmt::format(
          "the card is busy: {}. Wait for the program that holds it, or choose another with "
          "--device",
          describe_error(error));
    default:
      return fmt::format("the card did not start: {}. Check nvidia-smi and the system log",
                         describe_error(error));
  }
}

Card read_card(int number) {
  cudaDeviceProp properties = {};
  if (const cudaError_t error = cudaGetDeviceProperties(&properties, number)) {
    refuse(explain_no_cards(error));
  }
  // Not every card knows its clocks. They only size batches, so a slow card's will do.
  const auto attribute = [&](cudaDeviceAttr which, int otherwise) {
    int value = 0;
    if (cudaDeviceGetAttribute(&value, which, number) != cudaSuccess) cudaGetLastError();
    return value > 0 ? value : otherwise;
  };
  const int plain_shared = static_cast<int>(properties.sharedMemPerBlock);
  return {
      .number = number,
      .name = properties.name,
      .capability = properties.major * 10 + properties.minor,
      .memory_bytes = properties.totalGlobalMem,
      .multiprocessors = properties.multiProcessorCount,
      .shared_bytes = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin, plain_shared),
      .clock_hz = 1e3 * attribute(cudaDevAttrClockRate, 1'000'000),
      .bytes_per_second = 2e3 * attribute(cudaDevAttrMemoryClockRate, 2'000'000) *
                          attribute(cudaDevAttrGlobalMemoryBusWidth, 128) / 8,
  };
}

std::string describe_card(const Card& card) {
  const Code code = embedded_code_for(card);
  const std::string runs = code == Code::native ? "runs native code"
                           : code == Code::ptx  ? "runs PTX, which the driver compiles"
                                                : "runs nothing: " + explain_mismatch(card);
  return fmt::format("Device {}: {}, sm_{}, {} MB, {} multiprocessors; {}\n", card.number,
                     card.name, card.capability, card.memory_bytes >> 20, card.multiprocessors,
                     runs);
}

std::string describe_cufft() {
  try {
    return CufftLibrary().path;
  } catch (const ScreenFailure& failure) {
    return failure.what();
  }
}

}  // namespace

std::vector<Card> find_cards() {
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  if (error != cudaSuccess || count <= 0) refuse(explain_no_cards(error));
  std::vector<Card> cards(count);
  for (int number = 0; number < count; ++number) cards[number] = read_card(number);
  return cards;
}

// Machine code runs on later cards of its own generation, and PTX on any later card.
Code code_for(int capability, std::span<const int> native, std::span<const int> ptx) {
  const auto compiles = [&](int target) { return target <= capability; };
  const auto runs = [&](int target) { return compiles(target) && target / 10 == capability / 10; };
  if (std::any_of(native.begin(), native.end(), runs)) return Code::native;
  return std::any_of(ptx.begin(), ptx.end(), compiles) ? Code::ptx : Code::none;
}

void open_card(const Card& card) {
  if (embedded_code_for(card) == Code::none) refuse(explain_mismatch(card));
  cudaError_t error = cudaSetDevice(card.number);
  if (error == cudaSuccess) error = cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync);
  if (error == cudaSuccess) error = prepare_kernels(card.shared_bytes);
  if (error != cudaSuccess) refuse(explain_closed_card(card, error));
}

std::vector<int> usable_devices() {
  std::vector<int> usable;
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) cudaGetLastError();
  for (int number = 0; number < count; ++number) {
    try {
      open_card(read_card(number));
    } catch (const ScreenFailure&) {
      continue;
    }
    usable.push_back(number);
  }
  return usable;
}

std::string describe_devices() {
  const int driver = driver_version();
  std::string text =
      fmt::format("CUDA driver:  {}\nCUDA runtime: {}\nNative code:  {}\nPTX:          {}\n",
                  driver == 0 ? "none" : version_text(driver), version_text(CUDART_VERSION),
                  list_targets(native_targets(), "sm_"), list_targets(ptx_targets(), "compute_"));
  try {
    const std::vector<Card> cards = find_cards();
    text += fmt::format("cuFFT:        {}\n", describe_cufft());
    for (const Card& card : cards) text += describe_card(card);
  } catch (const ScreenFailure& failure) {
    text += fmt::format("No device can be used: {}\n", failure.what());
  }
  return text;
}

}  // namespace starsieve::gpu
