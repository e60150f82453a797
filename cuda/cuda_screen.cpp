#include "cuda/cuda_screen.h"

#include "cuda/card_pool.h"
#include "cuda/runtime/devices.h"

namespace starsieve {

std::shared_ptr<Cards> start_cards(const CudaOptions& options) {
  return std::make_shared<gpu::CardPool>(options);
}

std::vector<int> usable_cuda_devices() { return gpu::usable_devices(); }

std::string describe_cuda_devices() { return gpu::describe_devices(); }

}  // namespace starsieve
