#include "cuda/runtime/cufft_library.h"

#include <cuda_runtime_api.h>
#include <fmt/core.h>

#include <filesystem>
#include <optional>

#include "config.h"
#include "engine/base/shared_library.h"
#include "engine/screen/screen.h"

namespace starsieve::gpu {
namespace {

[[noreturn]] void refuse_cufft(const std::string& file, const std::string& reason) {
  throw ScreenFailure(
      ScreenFailure::Cause::unavailable,
      fmt::format("cuFFT cannot be loaded ({}). Install the cuFFT of CUDA {}, and put {} beside "
                  "the program, in {} or on {}",
                  reason, CUDART_VERSION / 1000, file, STARSIEVE_CUDA_LIBRARY_DIR,
                  library_path_variable()));
}

}  // namespace

CufftLibrary::CufftLibrary() {
  namespace fs = std::filesystem;
  const std::string file = shared_library_name("cufft", CUFFT_VER_MAJOR);
  std::optional<SharedLibrary> library;
  std::string reason = file + " was not found";
  for (const fs::path& folder :
       {program_folder(), fs::path(STARSIEVE_CUDA_LIBRARY_DIR), fs::path()}) {
    path = (folder / file).string();
    try {
      library.emplace(folder / file);
      break;
    } catch (const std::runtime_error& error) {
      // A file that is there and does not load says more than one that is missing.
      if (std::error_code absent; exists(folder / file, absent)) reason = error.what();
    }
  }
  if (!library) refuse_cufft(file, reason);

  const auto bind = [&]<typename Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(library->symbol(name));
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
