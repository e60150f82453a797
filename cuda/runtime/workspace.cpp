#include "cuda/runtime/workspace.h"

#include "cuda/runtime/devices.h"

namespace starsieve::gpu {

OpenCard::OpenCard(const Card& card) : card_(card) {
  open_card(card);
  plans_ = std::make_unique<FftPlans>();
}

// Its plans are destroyed on the card that made them.
OpenCard::~OpenCard() { cudaSetDevice(card_.number); }

void OpenCard::enter() const {
  const std::lock_guard lock(mutex_);
  if (failure_) throw ScreenFailure(*failure_);
  check(cudaSetDevice(card_.number), "choosing the card");
}

void OpenCard::retire(const ScreenFailure& failure) {
  const std::lock_guard lock(mutex_);
  if (!failure_) failure_ = failure;
}

void Workspace::finish() const {
  cudaSetDevice(card().number);
  cudaStreamSynchronize(stream());
  cudaGetLastError();
}

}  // namespace starsieve::gpu
