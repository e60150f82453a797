// A tone screen picks out the cells that might hold a high track, so that the judge can skip the
// rest. It forms the sums that TonePlan defines, at any precision, and allows for its own error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/base/workunit_header.h"
#include "engine/plan/tone_plan.h"
#include "engine/screen/screen.h"

namespace starsieve {

// What the judge and every tone screen work from. It never changes once made.
struct ToneInput {
  TonePlan plan;
  // spectra · length of each polarisation, one after the other. Loud tones and bursts have been
  // taken out, and noise has a power of 1 at every frequency that holds any. A single half bin can
  // still hold thousands.
  std::vector<Sample> samples;
};

struct ToneCandidate {
  std::uint32_t place = 0;  // of its rate, in the plan's order
  std::uint32_t cell = 0;
  float ceiling = 0;  // no sum in the cell is higher; may be infinite
  // The highest sum in the cell, which the judge checks against its own to 2 %. kNoEstimate where
  // the screen cannot tell, as when its numbers are clipped.
  float estimate = kNoEstimate;
};

struct ToneBatch {
  std::size_t first_place = 0;
  std::size_t end_place = 0;
  float bar = 0;  // every cell whose highest sum may reach this has to be nominated
  // Cells of the batch's last rate, to be nominated with an estimate whatever they hold, by the
  // same code as any other. They vouch for the work before them.
  std::vector<std::uint32_t> probes;
};

// One thread calls it. After ScreenFailure or Interrupted it can only be destroyed.
class ToneScreen {
 public:
  virtual ~ToneScreen() = default;

  virtual std::string name() const = 0;
  // Whether it runs on a device that has to prove itself on probes.
  virtual bool wants_probes() const { return false; }
  // So many rates take it a second or two at most.
  virtual std::size_t rates_a_batch() const = 0;

  // Candidates come in any order, and may repeat.
  virtual std::vector<ToneCandidate> nominate(const ToneBatch& batch) = 0;

  virtual std::vector<StageTime> stage_times() const { return {}; }
};

}  // namespace starsieve
