// Which screen searches, and which takes over when it fails.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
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

// For --backend and --device. They throw UsageError.
void choose_backend(const std::string& name, BackendOptions& options);
void choose_device(const std::string& text, CudaOptions& options);

// One is shared by all the workunits of a run. It keeps what they can reuse on the cards, and does
// not try a card again that has failed. Any thread may call it.
class Backends {
 public:
  // Make it before the first workunit is read: the driver starts meanwhile.
  explicit Backends(const BackendOptions& options);

  Backend first() const { return first_; }
  // How many would keep the cards busy; 0 if searches go to the CPU. Waits for the driver.
  std::size_t gpu_searches_at_once() const;

  // With the screens and the fallbacks of one search, which this has to outlive. `on_fallback` is
  // given a message for the user.
  SearchOptions search_options(std::function<void(const std::string&)> on_fallback);

  // The back end to go on with, or nothing if the search has to fail.
  std::optional<Backend> successor(Backend failed, const ScreenFailure& failure);

 private:
  // How far one search has come among the back ends and the cards.
  struct Route {
    Backend backend;
    CardUse card{};
  };

  ScreenMaker screen_maker(const std::shared_ptr<Route>& route) const;
  ToneScreenMaker tone_screen_maker(const std::shared_ptr<Route>& route) const;
  std::optional<std::string> reroute(Route& route, const ScreenFailure& failure);

  const BackendOptions options_;
  const std::shared_ptr<Cards> cards_;  // null unless the first back end is CUDA
  std::mutex rerouting_;
  std::atomic<Backend> first_;
};

}  // namespace starsieve
