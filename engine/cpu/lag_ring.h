// The lags of a climb's last sixteen rungs. Only eight are needed from one batch to the next, so
// the climb owns the memory for those, and borrows as much again from the thread that takes it on.
#pragma once

#include "engine/cpu/coarse_autocorrs.h"

namespace starsieve::cpu {

class LagRing {
 public:
  explicit LagRing(int length) : plane_size_(2 * static_cast<std::size_t>(length)) {}

  // Gives planes to a rung, which is as yet unusable. Rungs come in rising order.
  RungLags& add(std::int64_t rung, Buffer<std::int16_t>& borrowed);
  const RungLags& at(std::int64_t rung) const { return lags_[rung & (kSize - 1)]; }
  // Keeps the kRateTaps rungs before `end_rung`, and no longer refers to borrowed memory.
  void give_back(std::int64_t end_rung);

 private:
  static constexpr int kSize = 2 * kRateTaps;
  static_assert(kSize >= kRateTaps + kMostGaps - 1);

  std::int16_t* place_in(Buffer<std::int16_t>& memory, std::int64_t rung) const;

  std::size_t plane_size_;
  Buffer<std::int16_t> owned_;
  std::array<RungLags, kSize> lags_;
};

}  // namespace starsieve::cpu
