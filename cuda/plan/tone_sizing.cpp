#include "cuda/plan/tone_sizing.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "cuda/kernels/tone_kernels.h"

namespace starsieve::gpu {
namespace {

// Two rows of half bins for each polarisation, as much again for cuFFT to work in, and the powers.
std::size_t bytes_for_a_rate(const TonePlan& plan) {
  const auto values = static_cast<std::size_t>(plan.spectra) * plan.half_bins();
  return values * (2 * plan.polarisations * sizeof(float2) + sizeof(float));
}

// The transforms are bound by memory, and the tree by shared memory, which serves a warp a clock.
double seconds_for_a_rate(const TonePlan& plan, const Card& card) {
  constexpr double kPassesOverMemory = 3;
  const double accesses_a_sum = 20 + plan.tree_rows / 4.0;
  const double sums = plan.sums() / static_cast<double>(plan.rate_count());
  return kPassesOverMemory * static_cast<double>(bytes_for_a_rate(plan)) / card.bytes_per_second +
         sums * accesses_a_sum / (32 * card.multiprocessors * card.clock_hz);
}

}  // namespace

ToneSizing::ToneSizing(const TonePlan& plan, const Card& card, double launch_ms)
    : plan_(plan),
      launch_seconds_(launch_ms / 1e3),
      rate_bytes_(bytes_for_a_rate(plan)),
      rate_seconds_(seconds_for_a_rate(plan, card)) {}

int ToneSizing::pass_rates(std::size_t free_bytes) const {
  // Half of what is free is left to the display. The cap keeps every index within 31 bits.
  constexpr std::size_t kMostBytes = std::size_t{1} << 30;
  const std::size_t by_memory = std::min(free_bytes / 2, kMostBytes) / rate_bytes_;
  const auto by_time =
      static_cast<std::size_t>(std::min<double>(launch_seconds_ / rate_seconds_, kMostPassRates));
  const std::size_t rates = std::min({by_memory, by_time, plan_.rate_count()});
  return static_cast<int>(std::bit_floor(std::max<std::size_t>(rates, 1)));
}

bool ToneSizing::has_room(std::size_t free_bytes) const {
  return free_bytes / 2 >= rate_bytes_ * pass_rates(std::numeric_limits<std::size_t>::max());
}

std::size_t ToneSizing::batch_rates() const {
  constexpr double kBatchSeconds = 0.25;
  constexpr std::size_t kMostCells = 1 << 22;  // whose sums come back to the host
  const auto by_time = static_cast<std::size_t>(std::min(kBatchSeconds / rate_seconds_, 1e6));
  const std::size_t rates = std::bit_floor(std::min(by_time, kMostCells / plan_.cells));
  return std::clamp<std::size_t>(rates, 1, plan_.rate_count());
}

}  // namespace starsieve::gpu
