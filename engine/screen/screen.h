// A screen picks out the rows that might hold a signal, so that the judge can skip the rest. It may
// use any precision, order or shortcut, provided that it never drops a row that matters.
//
// A row is a spectrum t (spikes, autocorrelations) or the series of a bin k (the other kinds).
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/base/signal.h"

namespace starsieve {

// What a row has to reach to matter, by being reported or by becoming a best. Triplets matter only
// when reported. Bars never fall, so old ones are safe. Except for Gaussians, a screen may raise
// one (up to the threshold) to a score that it knows some row of this or an earlier batch to reach.
struct Bars {
  float spike = 0;     // peak_power
  float autocorr = 0;  // peak_power
  float pulse = 0;     // score; 1 is the threshold
  float gaussian = 0;  // score of a fit that is not reported; infinite once any has been reported
  // Until this is set, every series with a point above gauss_power_thresh matters.
  bool gaussian_fitted = false;
};

struct RowId {
  std::uint32_t step = 0;  // in the schedule
  std::uint32_t row = 0;
  Kind kind = Kind::spike;

  auto operator<=>(const RowId&) const = default;
};

inline constexpr std::uint32_t kEveryRow = std::numeric_limits<std::uint32_t>::max();
inline constexpr float kNoEstimate = -std::numeric_limits<float>::max();

// The part of a series in which every fold that matters lies. Folding a long series whole takes the
// judge seconds, so a screen should narrow it. Both ends are included.
struct FoldFocus {
  int first_segment = 0;
  int last_segment = std::numeric_limits<int>::max();
  int lowest_p = 0;  // FoldFamily's p, in any family
  int highest_p = std::numeric_limits<int>::max();
};

struct Candidate {
  RowId id;  // the row may be kEveryRow, with may_report set
  // If not, it could only become a best, and the judge skips it once `ceiling` is beaten.
  bool may_report = true;
  float ceiling = std::numeric_limits<float>::infinity();  // no score in the row is higher
  // The row's measure, which the judge checks against its own to 2 %:
  //   spike, autocorr  the highest peak_power
  //   gaussian         the highest peak / floor of any centre, whatever the gates say
  //   pulse            the highest score of any fold
  //   triplet          the highest value, over the mean of its segment
  float estimate = kNoEstimate;
  FoldFocus focus{};  // pulses only; those of a repeated row are joined
};

struct Batch {
  std::size_t first_step = 0;
  std::size_t end_step = 0;
  Bars bars;
  // Rows of these steps to be nominated with an estimate whatever they hold, by the same code as
  // any other. They vouch for the work before them, so a screen does their steps last.
  std::vector<RowId> probes;
};

struct StageTime {
  std::string stage;
  double seconds = 0;
  std::uint64_t uses = 0;  // how often it ran, where that is counted
  bool is_timed = true;    // not if it is only counted
};

class ScreenFailure : public std::runtime_error {
 public:
  enum class Cause { unavailable, lost, out_of_memory, miscalculating };

  ScreenFailure(Cause failure_cause, const std::string& message)
      : std::runtime_error(message), cause(failure_cause) {}

  Cause cause;
};

// One thread calls a screen. After ScreenFailure or Interrupted it can only be destroyed.
class Screen {
 public:
  virtual ~Screen() = default;

  // For messages, such as "cuda (device 0, NVIDIA H100)".
  virtual std::string name() const = 0;
  // Whether it runs on a device that has to prove itself on probes.
  virtual bool wants_probes() const { return false; }
  // How many batches may be submitted and not yet collected.
  virtual std::size_t depth() const { return 1; }
  // Where a batch that starts at `first_step` had best end. Early batches are cut shorter.
  virtual std::size_t batch_end(std::size_t first_step) const = 0;

  // Need not wait for the work.
  virtual void submit(const Batch& batch) = 0;
  // Waits for the oldest batch. Candidates come in any order, and may repeat.
  virtual std::vector<Candidate> collect() = 0;

  virtual std::vector<StageTime> stage_times() const { return {}; }
};

}  // namespace starsieve
