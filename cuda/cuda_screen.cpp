#include "cuda/cuda_screen.h"

#include <fmt/core.h>

#include "cuda/card_screen.h"

namespace starsieve {
namespace {

std::string with_remedy(const ScreenFailure& failure) {
  switch (failure.cause) {
    case ScreenFailure::Cause::unavailable:
      return failure.what();
    case ScreenFailure::Cause::out_of_memory:
      return fmt::format("{}. Close other programs that use the card", failure.what());
    default:
      return fmt::format("{}. Check nvidia-smi and the system log", failure.what());
  }
}

}  // namespace

std::unique_ptr<Screen> make_cuda_screen(const SearchInput& input, const RunControl& control,
                                         const CudaOptions& options) {
  const std::vector<gpu::Card> cards = gpu::find_cards();
  std::string reasons;
  for (const gpu::Card& card : cards) {
    if (options.device.value_or(card.number) != card.number) continue;
    try {
      return gpu::make_card_screen(input, control, options, card);
    } catch (const ScreenFailure& failure) {
      reasons +=
          fmt::format("{}{}: {}", reasons.empty() ? "" : "; ", card.label(), with_remedy(failure));
    }
  }
  if (reasons.empty()) {
    reasons = fmt::format(
        "there is no device {}: this host has {}, numbered from 0. "
        "--list-devices shows them",
        options.device.value_or(0), cards.size());
  }
  throw ScreenFailure(ScreenFailure::Cause::unavailable, reasons);
}

std::string describe_cuda_devices() { return gpu::describe_devices(); }

}  // namespace starsieve
