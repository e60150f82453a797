// The screen that runs on NVIDIA GPUs. This header needs no CUDA toolkit: in a build without one,
// the functions say so.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engine/base/run_control.h"
#include "engine/plan/search_input.h"
#include "engine/screen/screen.h"
#include "engine/screen/tone_screen.h"

namespace starsieve {

struct CudaOptions {
  std::optional<int> device;  // the first usable one if not given
  double launch_ms = 20;      // the longest that one launch should hold the card
  bool time_stages = false;   // fill in stage_times()
  bool all_devices = false;   // unless `device` is given, spread searches over every usable card
};

// What Cards knows of one search. Each search starts with a fresh one.
struct CardUse {
  std::optional<int> device;             // that it was last given
  std::set<int> needed_whole;            // the devices that it cannot share
  std::map<int, std::string> too_small;  // those that it cannot use, and why
};

// What follows from a failure on a card.
struct Setback {
  bool can_go_on = false;  // make_screen has another card to try, or this one with more room
  std::string news;        // for the user; empty if it is known already, or no card is to blame
};

// The cards of a run, and what outlives a workunit on them: contexts, streams, cuFFT's plans and
// memory. Any thread may call it.
class Cards {
 public:
  virtual ~Cards() = default;

  // How many searches at once would keep the cards busy; 0 if there are none. Waits for the driver.
  virtual std::size_t searches_at_once() = 0;
  // Waits for room on a card. Throws ScreenFailure (unavailable), with the cause and the remedy, if
  // none can be used. `input` and `control` have to outlive the screen. A search holds one screen
  // at a time, or it might wait for itself.
  virtual std::unique_ptr<Screen> make_screen(const SearchInput& input, const RunControl& control,
                                              CardUse& use) = 0;
  // The same for the tone finder.
  virtual std::unique_ptr<ToneScreen> make_tone_screen(const ToneInput& input,
                                                       const RunControl& control, CardUse& use) = 0;
  // For any failure of either, or of its screen, once that is destroyed. A card that is lost or
  // miscalculates is not used again, and the other searches on it fail too.
  virtual Setback report(CardUse& use, const ScreenFailure& failure) = 0;
};

// Returns at once, while a thread of its own starts the driver.
std::shared_ptr<Cards> start_cards(const CudaOptions& options);

// For one search alone.
inline std::unique_ptr<Screen> make_cuda_screen(const SearchInput& input, const RunControl& control,
                                                const CudaOptions& options) {
  CardUse use;
  return start_cards(options)->make_screen(input, control, use);
}

// The cards that can be opened, by number.
std::vector<int> usable_cuda_devices();

// The text of --list-devices.
std::string describe_cuda_devices();

}  // namespace starsieve
