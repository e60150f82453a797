// Stands in for the CUDA screen in a build without the toolkit.
#include "cuda/cuda_screen.h"

namespace starsieve {
namespace {

constexpr const char* kBuiltWithoutCuda =
    "this build has no CUDA support: install the CUDA toolkit, then build again with "
    "./configure --with-cuda";

}  // namespace

std::unique_ptr<Screen> make_cuda_screen(const SearchInput& /*input*/,
                                         const RunControl& /*control*/,
                                         const CudaOptions& /*options*/) {
  throw ScreenFailure(ScreenFailure::Cause::unavailable, kBuiltWithoutCuda);
}

std::string describe_cuda_devices() {
  return std::string("No GPU can be used, since ") + kBuiltWithoutCuda + ".\n";
}

}  // namespace starsieve
