#include "cuda/runtime/stage_clock.h"

#include <fmt/core.h>
#include <nvtx3/nvToolsExt.h>

namespace starsieve::gpu {
namespace {

constexpr std::array<const char*, kStages> kStageNames = {"dechirp",
                                                          "fft",
                                                          "spikes",
                                                          "autocorrs",
                                                          "gaussians",
                                                          "triplets",
                                                          "pulses",
                                                          "half-bin spectra",
                                                          "interpolation",
                                                          "spot checks",
                                                          "coarse spikes",
                                                          "lag transforms",
                                                          "coarse autocorrelations",
                                                          "tone spectra",
                                                          "tone tracks",
                                                          "suspects",
                                                          "safe path"};

}  // namespace

StageClock::Range::Range(Stage stage, int length) {
  nvtxRangePushA(fmt::format("{} {}", kStageNames[static_cast<int>(stage)], length).c_str());
}

StageClock::Range::~Range() { nvtxRangePop(); }

void StageClock::mark(cudaStream_t stream, Stage ended) {
  if (spare_events_.empty()) spare_events_.push_back(make_event(cudaEventDefault));
  check(cudaEventRecord(spare_events_.back().get(), stream), "timing a stage");
  batches_.back().push_back({std::move(spare_events_.back()), ended});
  spare_events_.pop_back();
}

void StageClock::end_batch() { batches_.emplace_back(); }

void StageClock::add_oldest_batch() {
  add(batches_.front());
  batches_.pop_front();
}

void StageClock::add(std::vector<Mark>& marks) {
  for (std::size_t i = 1; i < marks.size(); ++i) {
    float ms = 0;
    check(cudaEventElapsedTime(&ms, marks[i - 1].event.get(), marks[i].event.get()),
          "timing a stage");
    seconds_[static_cast<int>(marks[i].ended)] += ms / 1e3;
  }
  for (Mark& used : marks) spare_events_.push_back(std::move(used.event));
  marks.clear();
}

std::vector<StageTime> StageClock::times() const {
  std::vector<StageTime> times;
  for (std::size_t i = 0; timing_ && i < seconds_.size(); ++i) {
    times.push_back(
        {kStageNames[i], seconds_[i], uses_[i], static_cast<Stage>(i) != Stage::safe_path});
  }
  return times;
}

}  // namespace starsieve::gpu
