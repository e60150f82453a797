#include "cuda/stage_clock.h"

#include <fmt/core.h>
#include <nvtx3/nvToolsExt.h>

namespace starsieve::gpu {
namespace {

constexpr std::array kStageNames = {"dechirp",   "fft",      "spikes", "autocorrs",
                                    "gaussians", "triplets", "pulses"};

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
  std::vector<Mark>& marks = batches_.front();
  for (std::size_t i = 1; i < marks.size(); ++i) {
    float ms = 0;
    check(cudaEventElapsedTime(&ms, marks[i - 1].event.get(), marks[i].event.get()),
          "timing a stage");
    seconds_[static_cast<int>(marks[i].ended)] += ms / 1e3;
  }
  for (Mark& used : marks) spare_events_.push_back(std::move(used.event));
  batches_.pop_front();
}

std::vector<StageTime> StageClock::times() const {
  std::vector<StageTime> times;
  for (std::size_t i = 0; timing_ && i < seconds_.size(); ++i) {
    times.push_back({kStageNames[i], seconds_[i]});
  }
  return times;
}

}  // namespace starsieve::gpu
