#include "engine/cpu/cpu_tone_screen.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "engine/base/stopwatch.h"
#include "engine/cpu/kernels/tone_tree.h"
#include "engine/cpu/simd_targets.h"
#include "engine/cpu/tone_waterfall.h"
#include "engine/plan/margin_switch.h"

namespace starsieve::cpu {
namespace {

class CpuToneScreen final : public ToneScreen {
 public:
  CpuToneScreen(const ToneInput& input, ThreadPool& pool, const RunControl& control)
      : plan_(input.plan), pool_(pool), control_(control), tables_(input), workers_(pool.size()) {}

  std::string name() const override {
    return fmt::format("cpu ({}, {} thread{})", simd_target_in_use(), pool_.size(),
                       pool_.size() == 1 ? "" : "s");
  }

  std::size_t rates_a_batch() const override {
    constexpr std::size_t kSamplesAThread = 1 << 27;
    return pool_.size() * std::max<std::size_t>(kSamplesAThread / tables_.input.samples.size(), 1);
  }

  std::vector<ToneCandidate> nominate(const ToneBatch& batch) override {
    std::vector<std::vector<ToneCandidate>> of_rates(batch.end_place - batch.first_place);
    pool_.for_each(of_rates.size(), [&](std::size_t index, std::size_t worker) {
      of_rates[index] = nominate_at(batch, batch.first_place + index, workers_[worker]);
    });
    std::vector<ToneCandidate> candidates;
    for (const auto& some : of_rates) candidates.insert(candidates.end(), some.begin(), some.end());
    return candidates;
  }

  std::vector<StageTime> stage_times() const override {
    std::vector<StageTime> times{{"tone spectra"}, {"tone tracks"}};
    for (const Worker& worker : workers_) {
      times[0].seconds += worker.spectra_seconds;
      times[1].seconds += worker.tracks_seconds;
      for (StageTime& time : times) time.uses += worker.rates;
    }
    return times;
  }

 private:
  struct Worker {
    ToneWaterfall waterfall;
    Buffer<std::uint16_t> highest;
    Buffer<std::uint16_t> scratch;
    double spectra_seconds = 0;
    double tracks_seconds = 0;
    std::uint64_t rates = 0;
  };

  // docs/margins.md has the derivation.
  double ceiling_of(int sum) const {
    constexpr double kAmplitudeError = 0.004;  // of each value, over the rms of noise
    constexpr double kGainError = 0.001;
    if (sum == kSaturatedSum) return std::numeric_limits<double>::infinity();
    const double root = std::sqrt((sum + 0.5 * plan_.shape()) / tables_.unit);
    const double bound = root * (1 + kGainError) + kAmplitudeError * std::sqrt(plan_.shape());
    return margin("cpu-tone-rounding", bound * bound, 1.0 * sum / tables_.unit);
  }

  std::vector<ToneCandidate> nominate_at(const ToneBatch& batch, std::size_t place,
                                         Worker& worker) const {
    Stopwatch watch;
    const ToneRows rows = worker.waterfall.compute(tables_, TonePlan::rate_at(place), control_);
    worker.spectra_seconds += watch.lap();
    const int starts = plan_.cells * kCellWidth;
    std::uint16_t* const highest = with_room(worker.highest, starts + kToneTile);
    highest_track_sums(rows, starts, highest, worker.scratch);
    worker.tracks_seconds += watch.lap();
    ++worker.rates;

    std::vector<ToneCandidate> candidates;
    for (std::uint32_t cell = 0; cell < static_cast<std::uint32_t>(plan_.cells); ++cell) {
      const int sum = std::ranges::max(std::span(highest + cell * kCellWidth, kCellWidth));
      const double ceiling = ceiling_of(sum);
      const bool is_probe = place + 1 == batch.end_place &&
                            std::ranges::find(batch.probes, cell) != batch.probes.end();
      if (ceiling < batch.bar && !is_probe) continue;
      candidates.push_back(
          {static_cast<std::uint32_t>(place), cell, static_cast<float>(ceiling),
           sum == kSaturatedSum ? kNoEstimate : static_cast<float>(1.0 * sum / tables_.unit)});
    }
    return candidates;
  }

  const TonePlan& plan_;
  ThreadPool& pool_;
  const RunControl& control_;
  const ToneTables tables_;
  std::vector<Worker> workers_;
};

}  // namespace
}  // namespace starsieve::cpu

namespace starsieve {

std::unique_ptr<ToneScreen> make_cpu_tone_screen(const ToneInput& input, ThreadPool& pool,
                                                 const RunControl& control) {
  return std::make_unique<cpu::CpuToneScreen>(input, pool, control);
}

}  // namespace starsieve
