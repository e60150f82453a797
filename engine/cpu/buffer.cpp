#include "engine/cpu/buffer.h"

#include <new>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace starsieve::cpu {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

// A long transform goes through several such buffers at once, which on small pages outrun the TLB.
// Rounding up wastes some memory, and saves up to a tenth of the time.
bool is_large(std::size_t bytes) { return bytes >= kHugePage / 4; }

std::align_val_t alignment_for(std::size_t bytes) {
  return std::align_val_t{is_large(bytes) ? kHugePage : 64};
}

}  // namespace

void* allocate_aligned(std::size_t bytes) {
  if (is_large(bytes)) bytes = (bytes + kHugePage - 1) / kHugePage * kHugePage;
  void* memory = ::operator new(bytes, alignment_for(bytes));
#ifdef MADV_HUGEPAGE
  if (is_large(bytes)) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void free_aligned(void* memory, std::size_t bytes) {
  ::operator delete(memory, alignment_for(bytes));
}

}  // namespace starsieve::cpu
