// The sanitizers' hooks are weak, and null in a program without them. So one build of the emulator
// serves all, and ThreadSanitizer sees the kernels' accesses but not the scheduler's.
#pragma once

#include <cstddef>

extern "C" {
[[gnu::weak]] void __asan_poison_memory_region(const volatile void* start, std::size_t bytes);
[[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* start, std::size_t bytes);
[[gnu::weak]] void* __asan_region_is_poisoned(void* start, std::size_t bytes);
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom,
                                                  std::size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* fake_stack, const void** old_bottom,
                                                   std::size_t* old_bytes);
[[gnu::weak]] void* __tsan_get_current_fiber();
[[gnu::weak]] void* __tsan_create_fiber(unsigned flags);
[[gnu::weak]] void __tsan_switch_to_fiber(void* fiber, unsigned flags);
[[gnu::weak]] void __tsan_acquire(void* token);
[[gnu::weak]] void __tsan_release(void* token);
}

namespace starsieve::emulator {

inline bool with_asan() { return __asan_poison_memory_region != nullptr; }
inline bool with_tsan() { return __tsan_create_fiber != nullptr; }

// What comes before a release of a token is ordered before what follows a later acquire of it.
inline void release_token(char& token) {
  if (with_tsan()) __tsan_release(&token);
}
inline void acquire_token(char& token) {
  if (with_tsan()) __tsan_acquire(&token);
}

}  // namespace starsieve::emulator
