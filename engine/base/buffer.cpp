#include "engine/base/buffer.h"

#include <new>

#include "engine/base/huge_pages.h"

namespace starsieve {
namespace {

// A long transform goes through several such buffers at once, which on small pages outrun the TLB.
// Rounding up wastes some memory, and saves up to a tenth of the time.
bool is_large(std::size_t bytes) { return bytes >= kHugePageBytes / 4; }

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{is_large(bytes) ? kHugePageBytes : 64};
}

}  // namespace

void* allocate_aligned(std::size_t bytes) {
  // A small remainder stays on small pages.
  if (const std::size_t rest = bytes % kHugePageBytes; is_large(rest))
    bytes += kHugePageBytes - rest;
  void* memory = ::operator new(bytes, alignment_for(bytes));
  if (is_large(bytes)) ask_for_huge_pages(memory, bytes);
  return memory;
}

void free_aligned(void* memory, std::size_t bytes) {
  ::operator delete(memory, alignment_for(bytes));
}

}  // namespace starsieve
