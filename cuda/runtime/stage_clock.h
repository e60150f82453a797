// Names each stage for profilers, and can time it on the card.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <vector>

#include "cuda/kernels/pass.h"
#include "cuda/runtime/runtime.h"
#include "engine/screen/screen.h"

namespace starsieve::gpu {

enum class Stage : std::uint8_t {
  dechirp,
  fft,
  spikes,
  autocorrs,
  gaussians,
  triplets,
  pulses,
  half_bin_spectra,
  interpolation,
  spot_checks,
  coarse_spikes,
  lag_transforms,
  coarse_autocorrs,
  tone_spectra,
  tone_tracks,
  suspects,   // its uses are the steps that a shortcut handed to the plain kernels, on the card
  safe_path,  // its uses are those for which the host had to send a second time
};
inline constexpr std::size_t kStages = static_cast<std::size_t>(Stage::safe_path) + 1;

class StageClock {
 public:
  explicit StageClock(bool timing) : timing_(timing) {}

  // Calls `queue_work` inside an NVTX range such as "fft 1024". `pass` is a Pass or a TonePass.
  void run(Stage stage, const auto& pass, const auto& queue_work) {
    const Range range(stage, pass.length());
    if (timing_ && batches_.back().empty()) mark(pass.stream, {});
    queue_work();
    if (stage != Stage::suspects) count(stage, 1);
    if (timing_) mark(pass.stream, stage);
  }
  void count(Stage stage, std::size_t uses) { uses_[static_cast<int>(stage)] += uses; }

  // After the last stage of a batch is queued, and after the oldest batch has run.
  void end_batch();
  void add_oldest_batch();
  // After all that is queued has run, for the stages since the end of the last batch.
  void add_latest_stages() { add(batches_.back()); }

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
  void add(std::vector<Mark>& marks);

  bool timing_;
  std::deque<std::vector<Mark>> batches_{1};
  std::vector<Event> spare_events_;
  std::array<double, kStages> seconds_{};
  std::array<std::uint64_t, kStages> uses_{};
};

}  // namespace starsieve::gpu
