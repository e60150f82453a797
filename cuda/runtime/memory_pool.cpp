#include "cuda/runtime/memory_pool.h"

#include "cuda/runtime/runtime.h"

namespace starsieve::gpu {

// Tables vary a little from one workunit to the next, so a block may be up to twice what is asked.
std::shared_ptr<void> MemoryPool::take(std::size_t bytes) {
  const auto is_free = [](const auto& block) { return block.second.use_count() == 1; };
  for (auto block = blocks_.lower_bound(bytes); block != blocks_.upper_bound(2 * bytes); ++block) {
    if (is_free(*block)) return block->second;
  }
  // A large buffer of a new size means another kind of workunit, which needs the room.
  constexpr std::size_t kLargeBytes = 1 << 20;
  if (bytes >= kLargeBytes) std::erase_if(blocks_, is_free);
  return blocks_.emplace(bytes, allocate_bytes(Place::device, bytes))->second;
}

std::size_t MemoryPool::bytes() const {
  std::size_t total = 0;
  for (const auto& [size, block] : blocks_) total += size;
  return total;
}

}  // namespace starsieve::gpu
