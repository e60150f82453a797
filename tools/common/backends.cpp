#include "tools/common/backends.h"

#include <fmt/core.h>

#include "engine/cpu/cpu_screen.h"
#include "engine/screen/exact_screen.h"

namespace starsieve {

ScreenMaker Backends::screen_maker(Backend backend) const {
  return [this, backend](const SearchInput& input, ThreadPool& pool, const RunControl& control) {
    if (backend == Backend::cuda) return make_cuda_screen(input, control, options_.cuda);
    if (backend == Backend::cpu) return make_cpu_screen(input, pool, control);
    return make_exact_screen(input, pool.size());
  };
}

SearchOptions Backends::search_options(std::function<void(const std::string&)> on_fallback) {
  const Backend starting = first();
  auto fallback = [this, current = starting,
                   tell = std::move(on_fallback)](const ScreenFailure& failure) mutable {
    const std::optional<Backend> next = successor(current, failure);
    if (!next) return ScreenMaker();
    tell(describe_fallback(failure, *next));
    current = *next;
    return screen_maker(current);
  };
  return {.screen = screen_maker(starting), .fallback = std::move(fallback)};
}

std::optional<Backend> Backends::successor(Backend failed, const ScreenFailure& failure) {
  using Cause = ScreenFailure::Cause;
  const bool allowed =
      options_.fallback == Fallback::always ||
      (options_.fallback == Fallback::if_miscalculating && failure.cause == Cause::miscalculating);
  if (!allowed || failed == Backend::exact) return std::nullopt;
  if (failed == Backend::cpu) return Backend::exact;
  // The next workunit may be smaller, or find the memory free again.
  if (failure.cause != Cause::out_of_memory) first_ = Backend::cpu;
  return Backend::cpu;
}

std::string describe_fallback(const ScreenFailure& failure, Backend successor) {
  const char* next = "going on with the CPU";
  if (successor == Backend::exact) {
    next = "redoing the work with the exact back end, which is slow";
  } else if (failure.cause == ScreenFailure::Cause::unavailable) {
    next = "using the CPU";
  } else if (failure.cause == ScreenFailure::Cause::miscalculating) {
    next = "the GPU is miscalculating, so redoing its work on the CPU";
  }
  return fmt::format("{}: {}", next, failure.what());
}

}  // namespace starsieve
