// Names and descriptions of the errors that the emulator can return.
#include <cuda_runtime_api.h>

namespace {

struct ErrorText {
  cudaError_t error;
  const char* name;
  const char* description;
};

#define STARSIEVE_ERROR(error, description) \
  { error, #error, description }
constexpr ErrorText kErrorTexts[] = {
    STARSIEVE_ERROR(cudaSuccess, "no error"),
    STARSIEVE_ERROR(cudaErrorInvalidValue, "invalid argument"),
    STARSIEVE_ERROR(cudaErrorMemoryAllocation, "out of memory"),
    STARSIEVE_ERROR(cudaErrorInvalidConfiguration, "the grid or the block is out of range"),
    STARSIEVE_ERROR(cudaErrorInsufficientDriver, "the driver is missing or too old"),
    STARSIEVE_ERROR(cudaErrorDevicesUnavailable, "the device is busy"),
    STARSIEVE_ERROR(cudaErrorNoDevice, "there is no device"),
    STARSIEVE_ERROR(cudaErrorInvalidDevice, "there is no such device"),
    STARSIEVE_ERROR(cudaErrorNoKernelImageForDevice, "no embedded code fits the device"),
    STARSIEVE_ERROR(cudaErrorUnsupportedPtxVersion, "the PTX is too new for the driver"),
    STARSIEVE_ERROR(cudaErrorInvalidResourceHandle, "no such stream or event"),
    STARSIEVE_ERROR(cudaErrorNotReady, "not ready"),
    STARSIEVE_ERROR(cudaErrorLaunchFailure, "unspecified launch failure"),
    STARSIEVE_ERROR(cudaErrorNotSupported, "not emulated")};
#undef STARSIEVE_ERROR

ErrorText text_of(cudaError_t error) {
  for (const ErrorText& text : kErrorTexts) {
    if (text.error == error) return text;
  }
  return {error, "cudaErrorUnknown", "unknown error"};
}

}  // namespace

const char* cudaGetErrorName(cudaError_t error) { return text_of(error).name; }
const char* cudaGetErrorString(cudaError_t error) { return text_of(error).description; }
