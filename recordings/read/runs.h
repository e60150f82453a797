// Joins a recording's captures into runs: samples at one tuning, evenly spaced in time.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "recordings/read/recording.h"

namespace starsieve {

struct Run {
  double frequency = 0;       // Hz, at the centre of the whole band
  double time = 0;            // of its first sample; see iso_time.h
  std::uint64_t samples = 0;  // with the gaps that are bridged; only planned_runs knows them
};

// Follows the captures, and tells which go on with the run before.
class RunFinder {
 public:
  explicit RunFinder(double sample_rate) : rate_(sample_rate) {}

  // The lost samples to bridge if it goes on with the run, and nothing if it begins one.
  std::optional<std::uint64_t> add(const Capture& capture);
  // The run that the last capture would begin.
  const Run& run() const { return run_; }

 private:
  double rate_;
  std::uint64_t held_ = 0;     // samples in the run, before the last capture
  std::uint64_t bridged_ = 0;  // and in its gaps
  std::optional<std::uint64_t> last_first_sample_;
  Run run_;
};

// The runs that a RunReader will give. Nothing on a pipe.
std::optional<std::vector<Run>> planned_runs(const Recording& recording);

// A SampleStream, run by run, with zeros in the gaps that are bridged.
class RunReader {
 public:
  RunReader(const Recording& recording, IndexRange channels);

  // Nothing after the last. Skips what is left of the run before.
  std::optional<Run> next_run();
  // Returns 0 at the end of the run.
  std::size_t read(std::size_t most);
  std::span<Sample> samples(int signal);
  // Skips fewer only at the end of the run.
  void skip(std::uint64_t count);

  std::uint64_t position() const { return position_; }  // in the run
  std::vector<std::string> warnings() const { return stream_->warnings(); }

 private:
  template <typename Take>
  std::uint64_t advance(std::uint64_t most, Take take);

  std::unique_ptr<SampleStream> stream_;
  RunFinder finder_;
  bool run_waits_ = false;  // its first capture has been taken from the stream
  bool in_run_ = false;
  std::uint64_t position_ = 0;
  std::uint64_t gap_left_ = 0;
  bool in_gap_ = false;
  std::vector<Sample> zeros_;
};

}  // namespace starsieve
