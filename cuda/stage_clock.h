// Names each stage for profilers, and can time it on the card.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "client/search/screen.h"
#include "cuda/pass.h"
#include "cuda/runtime.h"

namespace starsieve::gpu {

enum class Stage : std::uint8_t { dechirp, fft, spikes, autocorrs, gaussians, triplets, pulses };

class StageClock {
 public:
  explicit StageClock(bool timing) : timing_(timing) {}

  // Calls `queue_work` inside an NVTX range such as "fft 1024".
  void run(Stage stage, const Pass& pass, const auto& queue_work) {
    const Range range(stage, pass.length());
    if (timing_ && batches_.back().empty()) mark(pass.stream, {});
    queue_work();
    if (timing_) mark(pass.stream, stage);
  }

  // After the last stage of a batch is queued, and after the oldest batch has run.
  void end_batch();
  void add_oldest_batch();

  std::vector<StageTime> times() const;

 private:
  struct Range {
    Range(Stage stage, int length);
    ~Range();
  };
  struct Mark {
    Event event;
    Stage ended;
  };

  void mark(cudaStream_t stream, Stage ended);

  bool timing_;
  std::deque<std::vector<Mark>> batches_{1};
  std::vector<Event> spare_events_;
  std::array<double, 7> seconds_{};
};

}  // namespace starsieve::gpu
