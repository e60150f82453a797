#include "cuda/runtime/cufft_library.h"

#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <string_view>

#include "config.h"
#include "engine/screen/screen.h"

namespace starsieve::gpu {
namespace {

// With its final slash. Empty if it cannot be told.
std::string program_folder() {
  std::array<char, PATH_MAX> buffer{};
  const ssize_t length = readlink("/proc/self/exe", buffer.data(), buffer.size());
  const std::string_view path(buffer.data(), length > 0 ? length : 0);
  return std::string(path.substr(0, path.rfind('/') + 1));
}

[[noreturn]] void refuse_cufft(const std::string& file, const std::string& reason) {
  throw ScreenFailure(
      ScreenFailure::Cause::unavailable,
      fmt::format("cuFFT cannot be loaded ({}). Install the cuFFT of CUDA {}, and put {} beside "
                  "the program, in {} or on LD_LIBRARY_PATH",
                  reason, CUDART_VERSION / 1000, file, STARSIEVE_CUDA_LIBRARY_DIR));
}

}  // namespace

CufftLibrary::CufftLibrary() {
  const std::string file = fmt::format("libcufft.so.{}", CUFFT_VER_MAJOR);
  void* library = nullptr;
  std::string reason = file + " was not found";
  for (const std::string& folder :
       {program_folder(), std::string(STARSIEVE_CUDA_LIBRARY_DIR "/"), std::string()}) {
    path = folder + file;
    library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library != nullptr) break;
    // A file that is there and does not load says more than one that is missing.
    const char* error = dlerror();
    if (error != nullptr && access(path.c_str(), F_OK) == 0) reason = error;
  }
  if (library == nullptr) refuse_cufft(file, reason);

  const auto bind = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    if (function == nullptr) refuse_cufft(file, fmt::format("{} has no {}", path, name));
  };
  bind(create, "cufftCreate");
  bind(destroy, "cufftDestroy");
  bind(set_auto_allocation, "cufftSetAutoAllocation");
  bind(make_plan, "cufftMakePlan1d");
  bind(set_stream, "cufftSetStream");
  bind(set_work_area, "cufftSetWorkArea");
  bind(execute, "cufftExecC2C");
}

}  // namespace starsieve::gpu
