// Device memory that is kept from one workunit to the next. Freeing any would wait for all the work
// on the card, that of other searches too.
#pragma once

#include <cstddef>
#include <map>
#include <memory>

namespace starsieve::gpu {

class MemoryPool {
 public:
  // The block is free for another taker once the pointer and its copies are gone.
  std::shared_ptr<void> take(std::size_t bytes);
  // Of all its blocks, taken or not.
  std::size_t bytes() const;

 private:
  std::multimap<std::size_t, std::shared_ptr<void>> blocks_;  // by size
};

}  // namespace starsieve::gpu
