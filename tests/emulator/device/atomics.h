// Atomics, and loads and stores with cache hints.
#pragma once

#include <type_traits>

namespace starsieve::emulator {

// Only one thread runs at a time. The accesses are atomic for ThreadSanitizer's sake, and relaxed
// because on a GPU they order nothing.
template <typename T, typename Update>
T update_atomically(T* address, Update update) {
  T old;
  __atomic_load(address, &old, __ATOMIC_RELAXED);
  T updated = update(old);
  __atomic_store(address, &updated, __ATOMIC_RELAXED);
  return old;
}

template <typename T>
concept AtomicInteger = std::is_integral_v<T> && sizeof(T) >= 4;
template <typename T>
concept AtomicNumber = AtomicInteger<T> || std::is_floating_point_v<T>;

}  // namespace starsieve::emulator

#define STARSIEVE_ATOMIC(name, Concept, expression)                      \
  template <starsieve::emulator::Concept T>                              \
  T name(T* address, std::type_identity_t<T> value) {                    \
    return starsieve::emulator::update_atomically(                       \
        address, [=]([[maybe_unused]] T old) { return T(expression); }); \
  }
STARSIEVE_ATOMIC(atomicAdd, AtomicNumber, old + value)
STARSIEVE_ATOMIC(atomicExch, AtomicNumber, value)
STARSIEVE_ATOMIC(atomicSub, AtomicInteger, old - value)
STARSIEVE_ATOMIC(atomicMin, AtomicInteger, value < old ? value : old)
STARSIEVE_ATOMIC(atomicMax, AtomicInteger, value > old ? value : old)
STARSIEVE_ATOMIC(atomicAnd, AtomicInteger, (old & value))
STARSIEVE_ATOMIC(atomicOr, AtomicInteger, old | value)
STARSIEVE_ATOMIC(atomicXor, AtomicInteger, old ^ value)
STARSIEVE_ATOMIC(atomicInc, AtomicInteger, old >= value ? 0 : old + 1)
STARSIEVE_ATOMIC(atomicDec, AtomicInteger, old == 0 || old > value ? value : old - 1)
#undef STARSIEVE_ATOMIC

template <starsieve::emulator::AtomicInteger T>
T atomicCAS(T* address, std::type_identity_t<T> expected, std::type_identity_t<T> value) {
  return starsieve::emulator::update_atomically(
      address, [=](T old) { return old == expected ? value : old; });
}

template <typename T>
T __ldg(const T* address) {
  return *address;
}
#define __ldca __ldg
#define __ldcg __ldg
#define __ldcs __ldg

template <typename T>
void __stwb(T* address, std::type_identity_t<T> value) {
  *address = value;
}
#define __stcg __stwb
#define __stcs __stwb
