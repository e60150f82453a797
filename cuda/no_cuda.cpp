// Stands in for the CUDA screen in a build without the toolkit.
#include "cuda/cuda_screen.h"

namespace starsieve {
namespace {

constexpr const char* kBuiltWithoutCuda =
    "this build has no CUDA support: install the CUDA toolkit, then build again with "
    "./configure --with-cuda";

class NoCards final : public Cards {
 public:
  std::size_t searches_at_once() override { return 0; }
  std::unique_ptr<Screen> make_screen(const SearchInput& /*input*/, const RunControl& /*control*/,
                                      CardUse& /*use*/) override {
    throw ScreenFailure(ScreenFailure::Cause::unavailable, kBuiltWithoutCuda);
  }
  std::unique_ptr<ToneScreen> make_tone_screen(const ToneInput& /*input*/,
                                               const RunControl& /*control*/,
                                               CardUse& /*use*/) override {
    throw ScreenFailure(ScreenFailure::Cause::unavailable, kBuiltWithoutCuda);
  }
  Setback report(CardUse& /*use*/, const ScreenFailure& /*failure*/) override { return {}; }
};

}  // namespace

std::shared_ptr<Cards> start_cards(const CudaOptions& /*options*/) {
  return std::make_shared<NoCards>();
}

std::vector<int> usable_cuda_devices() { return {}; }

std::string describe_cuda_devices() {
  return std::string("No GPU can be used, since ") + kBuiltWithoutCuda + ".\n";
}

}  // namespace starsieve
