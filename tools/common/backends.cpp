#include "tools/common/backends.h"

#include <fmt/core.h>

#include <cmath>

#include "engine/cpu/cpu_screen.h"
#include "engine/cpu/cpu_tone_screen.h"
#include "engine/screen/exact_screen.h"
#include "engine/screen/exact_tone_screen.h"
#include "formats/text.h"
#include "tools/common/exit_status.h"

namespace starsieve {
namespace {

// For the user: what went wrong, and what happens next.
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

}  // namespace

void choose_backend(const std::string& name, BackendOptions& options) {
  if (name != "auto" && name != "cuda" && name != "cpu" && name != "exact") {
    throw UsageError("--backend takes auto, cuda, cpu or exact, not " + excerpt(name));
  }
  options.first = name == "cpu" ? Backend::cpu : name == "exact" ? Backend::exact : Backend::cuda;
  options.fallback = name == "auto" ? Fallback::always : Fallback::never;
}

void choose_device(const std::string& text, CudaOptions& options) {
  constexpr int kHighestDevice = 9999;
  options.all_devices = text == "all";
  options.device.reset();
  if (options.all_devices) return;
  const std::optional<double> value = parse_number(text);
  if (!value || !(*value >= 0 && *value <= kHighestDevice) || *value != std::floor(*value)) {
    throw UsageError(fmt::format("--device takes a whole number from 0 to {}, or all, not {}",
                                 kHighestDevice, excerpt(text)));
  }
  options.device = static_cast<int>(*value);
}

Backends::Backends(const BackendOptions& options)
    : options_(options),
      cards_(options.first == Backend::cuda ? start_cards(options.cuda) : nullptr),
      first_(options.first) {}

std::size_t Backends::gpu_searches_at_once() const {
  return first() == Backend::cuda ? cards_->searches_at_once() : 0;
}

ScreenMaker Backends::screen_maker(const std::shared_ptr<Route>& route) const {
  return [this, route](const SearchInput& input, ThreadPool& pool, const RunControl& control) {
    if (route->backend == Backend::cuda) return cards_->make_screen(input, control, route->card);
    if (route->backend == Backend::cpu) return make_cpu_screen(input, pool, control);
    return make_exact_screen(input, pool.size());
  };
}

ToneScreenMaker Backends::tone_screen_maker(const std::shared_ptr<Route>& route) const {
  return [this, route](const ToneInput& input, ThreadPool& pool, const RunControl& control) {
    if (route->backend == Backend::cuda)
      return cards_->make_tone_screen(input, control, route->card);
    if (route->backend == Backend::cpu) return make_cpu_tone_screen(input, pool, control);
    return make_exact_tone_screen(input, pool.size());
  };
}

SearchOptions Backends::search_options(std::function<void(const std::string&)> on_fallback) {
  const auto route = std::make_shared<Route>(Route{first()});
  const auto falling_back_to = [&]<typename Maker>(const Maker& maker) {
    return [this, route, maker, on_fallback](const ScreenFailure& failure) {
      const std::optional<std::string> message = reroute(*route, failure);
      if (message && !message->empty()) on_fallback(*message);
      return message ? maker : Maker();
    };
  };
  return {.screen = screen_maker(route),
          .fallback = falling_back_to(screen_maker(route)),
          .tone_screen = tone_screen_maker(route),
          .tone_fallback = falling_back_to(tone_screen_maker(route))};
}

// Nothing if the search has to fail. The message is empty if another search has said it all.
std::optional<std::string> Backends::reroute(Route& route, const ScreenFailure& failure) {
  const std::lock_guard lock(rerouting_);
  const bool on_gpu = route.backend == Backend::cuda;
  if (on_gpu) {
    const Setback setback = cards_->report(route.card, failure);
    if (setback.can_go_on) {
      return setback.news.empty() ? "" : "going on with another GPU: " + setback.news;
    }
  }
  const bool known = on_gpu && first() != Backend::cuda;
  const std::optional<Backend> next = successor(route.backend, failure);
  if (!next) return std::nullopt;
  route.backend = *next;
  return known ? "" : describe_fallback(failure, *next);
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

}  // namespace starsieve
