#include "engine/cpu/lag_ring.h"

#include <algorithm>

namespace starsieve::cpu {

std::int16_t* LagRing::place_in(Buffer<std::int16_t>& memory, std::int64_t rung) const {
  // The planes are read side by side. This gap keeps them in different sets of the cache.
  const std::size_t stride = plane_size_ + 8 * kBlockSize;
  return with_room(memory, kRateTaps * stride) + (rung & (kRateTaps - 1)) * stride;
}

RungLags& LagRing::add(std::int64_t rung, Buffer<std::int16_t>& borrowed) {
  std::int16_t* own = place_in(owned_, rung);
  const bool is_taken = at(rung - kRateTaps).planes == own;
  return lags_[rung & (kSize - 1)] = {.planes = is_taken ? place_in(borrowed, rung) : own};
}

void LagRing::give_back(std::int64_t end_rung) {
  for (std::int64_t rung = end_rung - kRateTaps; rung < end_rung; ++rung) {
    RungLags& lags = lags_[rung & (kSize - 1)];
    std::int16_t* own = place_in(owned_, rung);
    if (lags.usable && lags.planes != own) std::copy_n(lags.planes, plane_size_, own);
    lags.planes = own;
    lags_[(rung - kRateTaps) & (kSize - 1)] = {};
  }
}

}  // namespace starsieve::cpu
