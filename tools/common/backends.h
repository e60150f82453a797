// Which screen searches, and which takes over when it fails.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "cuda/cuda_screen.h"
#include "engine/search/search.h"

namespace starsieve {

enum class Backend : std::uint8_t { cuda, cpu, exact };

enum class Fallback : std::uint8_t {
  never,              // the user named a back end
  if_miscalculating,  // BOINC assigned a GPU, and has reserved no core to do its work
  always,
};

struct BackendOptions {
  Backend first = Backend::cuda;
  Fallback fallback = Fallback::always;
  CudaOptions cuda;
};

// One is shared by all the workunits of a run, so that a GPU that has failed is not tried again.
class Backends {
 public:
  explicit Backends(const BackendOptions& options) : options_(options), first_(options_.first) {}

  Backend first() const { return first_; }

  ScreenMaker screen_maker(Backend backend) const;

  // With the screen and the fallback of one search, which this has to outlive. `on_fallback` is
  // given a message for the user.
  SearchOptions search_options(std::function<void(const std::string&)> on_fallback);

  // The back end to go on with, or nothing if the search has to fail.
  std::optional<Backend> successor(Backend failed, const ScreenFailure& failure);

 private:
  const BackendOptions options_;
  std::atomic<Backend> first_;
};

// For the user: what went wrong, and what happens next.
std::string describe_fallback(const ScreenFailure& failure, Backend successor);

}  // namespace starsieve
