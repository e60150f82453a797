// Memory for the kernels: aligned to a cache line, and on huge pages if it is large.
#pragma once

#include <cstddef>
#include <vector>

namespace starsieve {

void* allocate_aligned(std::size_t bytes);
void free_aligned(void* memory, std::size_t bytes);

template <typename T>
struct AlignedAllocator {
  using value_type = T;

  AlignedAllocator() = default;
  template <typename U>
  explicit AlignedAllocator(const AlignedAllocator<U>&) {}
  T* allocate(std::size_t count) { return static_cast<T*>(allocate_aligned(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t count) { free_aligned(memory, count * sizeof(T)); }
  bool operator==(const AlignedAllocator&) const = default;
};

template <typename T>
using Buffer = std::vector<T, AlignedAllocator<T>>;

// What the buffer held is lost if it has to grow.
template <typename T>
T* with_room(Buffer<T>& buffer, std::size_t count) {
  if (buffer.size() < count) {
    buffer = Buffer<T>();
    buffer.resize(count);
  }
  return buffer.data();
}

}  // namespace starsieve
