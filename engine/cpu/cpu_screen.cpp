#include "engine/cpu/cpu_screen.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>

#include "engine/cpu/direct_step.h"
#include "engine/cpu/ladder_climb.h"
#include "engine/cpu/shared_waterfall.h"
#include "engine/plan/work.h"

namespace starsieve::cpu {
namespace {

// Long enough to share work well and to keep every thread busy; short enough for a progress bar.
constexpr double kBatchSecondsAThread = 2;
// A batch to which the data have added this many times its seconds is given up for a shorter one.
constexpr double kMostLoad = 2.5;
// How much shorter that one is, and the first after a restart. From there, batches grow by kGrowth
// at most.
constexpr double kCaution = 16;
constexpr double kGrowth = 4;
// With fewer steps than this to share it, a half-bin transform does not pay.
constexpr std::size_t kFewestInGroup = 3;
constexpr double kFewestStepsARung = 2;
// Shorter spectra have too few bins for a ladder's margins to be narrow.
constexpr int kShortestOnLadder = 2048;

struct Worker {
  Worker(const Tables& tables, Nominations& nominations, const RunControl& control)
      : context{tables, nominations, control, clock, load} {}

  StageClock clock;
  BatchLoad load;
  Context context;
  FloatSpectra floats{context};
  StripScreen strips{context};
  HalfBinSpectrum spectrum{context};
  ClimbingGear gear{context, spectrum, floats};
  DirectStep direct{context, floats, strips};
  SharedWaterfall shared{context, spectrum, floats, strips};
};

struct Task {
  double seconds;
  std::function<void(Worker&)> run;
};

class CpuScreen : public Screen {
 public:
  CpuScreen(const SearchInput& input, ThreadPool& pool, const RunControl& control,
            double batch_seconds)
      : plan_(input.plan),
        batch_seconds_(batch_seconds),
        silent_(input.mean_power == 0),
        pool_(pool),
        tables_(input),
        nominations_(plan_),
        runs_(make_rate_runs(plan_)) {
    for (std::size_t i = 0; i < pool.size(); ++i) {
      workers_.push_back(std::make_unique<Worker>(tables_, nominations_, control));
    }
    start_climbs();
  }

  std::string name() const override {
    return fmt::format("cpu ({}, {} thread{})", simd_target_, pool_.size(),
                       pool_.size() == 1 ? "" : "s");
  }

  std::size_t batch_end(std::size_t first_step) const override {
    double seconds = budget_at(first_step) * threads();
    std::size_t end = first_step;
    for (; end < plan_.schedule.steps.size() && seconds > 0; ++end) seconds -= seconds_of(end);
    return end;
  }

  void submit(const Batch& batch) override { batch_ = batch; }

  std::vector<Candidate> collect() override {
    if (silent_) return {};
    double modelled = 0;
    for (std::size_t step = batch_.first_step; step < batch_.end_step; ++step) {
      modelled += seconds_of(step);
    }
    // Each thread needs a step, and a caller that asks for more than batch_end has its reasons.
    const bool can_shorten = batch_.end_step - batch_.first_step > pool_.size() &&
                             batch_.end_step <= batch_end(batch_.first_step);
    for (const auto& worker : workers_) {
      worker->load.start(can_shorten ? kMostLoad * batch_seconds_ : BatchLoad::kNoLimit);
    }
    try {
      screen_batch();
    } catch (const BatchTooLong&) {
      nominations_.finish();
      start_climbs();
      budget_ = modelled / threads() / kCaution;
      throw;
    }
    double load = 0;
    for (const auto& worker : workers_) load += worker->load.seconds();
    budget_ = std::min(kGrowth * budget_at(batch_.first_step),
                       batch_seconds_ * modelled / (modelled + load));
    return nominations_.finish();
  }

  std::vector<StageTime> stage_times() const override {
    std::vector<StageTime> times;
    for (std::size_t stage = 1; stage < kStageNames.size(); ++stage) {
      StageTime& total = times.emplace_back(StageTime{std::string(kStageNames[stage])});
      total.is_timed = static_cast<Stage>(stage) < kFirstUntimed;
      for (const auto& worker : workers_) {
        total.seconds += worker->clock.seconds[stage];
        total.uses += worker->clock.uses[stage];
      }
    }
    return times;
  }

 private:
  double threads() const { return static_cast<double>(pool_.size()); }
  // Modelled seconds a thread. The steps at rate 0 are best kept together.
  double budget_at(std::size_t first_step) const {
    return budget_.value_or(batch_seconds_ / (first_step == 0 ? 1 : kCaution));
  }
  double seconds_of(std::size_t step) const {
    return modelled_seconds(plan_, plan_.schedule.steps[step]);
  }

  // A climb cannot go back down.
  void start_climbs() {
    climbs_ = std::vector<std::vector<LadderClimb>>(runs_.size());
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      const RateLadder ladder(plan_, runs_[i]);
      const LengthPlan& shape = plan_.of_length(runs_[i].length);
      const bool climbs = !shape.has_series() && shape.length >= kShortestOnLadder &&
                          runs_[i].steps.size() >= kRateTaps &&
                          ladder.steps_a_rung() >= kFewestStepsARung;
      for (int t = 0; climbs && t < shape.spectra; ++t) climbs_[i].emplace_back(ladder, t);
    }
  }

  void screen_batch() {
    nominations_.start(batch_.bars);
    std::vector<ClimbingGear*> gears;
    for (const auto& worker : workers_) {
      worker->gear.doubts.clear();  // of a batch that was given up
      gears.push_back(&worker->gear);
    }
    screen_rate_zero();
    std::vector<Task> tasks;
    for (std::size_t i = 0; i < runs_.size(); ++i) add_tasks(i, tasks);
    std::stable_sort(tasks.begin(), tasks.end(),
                     [](const Task& a, const Task& b) { return a.seconds > b.seconds; });
    pool_.for_each(tasks.size(),
                   [&](std::size_t i, std::size_t worker) { tasks[i].run(*workers_[worker]); });
    settle_doubts(gears, pool_);
  }

  // These come first, and longest first, so that the bars have risen before the costly folds.
  void screen_rate_zero() {
    std::size_t end = batch_.first_step;
    while (end < batch_.end_step && plan_.schedule.steps[end].chirp_index == 0) ++end;
    pool_.for_each(end - batch_.first_step, [&](std::size_t i, std::size_t worker) {
      workers_[worker]->direct.screen(static_cast<std::uint32_t>(end - 1 - i));
    });
  }

  void add_tasks(std::size_t run, std::vector<Task>& tasks) {
    const std::span<const std::uint32_t> steps =
        runs_[run].within(batch_.first_step, batch_.end_step);
    const LengthPlan& shape = plan_.of_length(runs_[run].length);
    if (steps.empty() || !(shape.spikes || shape.autocorrs || shape.has_series())) return;
    double seconds = 0;
    for (const std::uint32_t step : steps) seconds += seconds_of(step);

    for (LadderClimb& climb : climbs_[run]) {
      tasks.push_back({seconds / shape.spectra,
                       [&climb, steps](Worker& worker) { climb.screen(steps, worker.gear); }});
    }
    if (!climbs_[run].empty()) return;

    const double a_step = seconds / static_cast<double>(steps.size());
    const bool shares = shape.length >= kShortestFourStep && !shape.autocorrs;
    const std::size_t most =
        shares ? static_cast<std::size_t>(kBatchSecondsAThread / 8 / a_step) + 1 : 1;
    for (const RateGroup& group : make_rate_groups(plan_, steps, most, most_bend_in_group(shape))) {
      tasks.push_back({a_step * static_cast<double>(group.steps.size()),
                       [group](Worker& worker) { screen_group(group, worker); }});
    }
  }

  static void screen_group(const RateGroup& group, Worker& worker) {
    if (group.steps.size() >= kFewestInGroup) {
      if (worker.shared.screen(group)) return;
      worker.clock.count(Stage::safe_path);
    }
    for (const std::uint32_t step : group.steps) worker.direct.screen(step);
  }

  const SearchPlan& plan_;
  double batch_seconds_;  // a thread
  const bool silent_;
  const std::string simd_target_ = simd_target_in_use();
  ThreadPool& pool_;
  const Tables tables_;
  Nominations nominations_;
  const std::vector<RateRun> runs_;
  std::vector<std::vector<LadderClimb>> climbs_;  // [run][t], where the run has a ladder
  std::vector<std::unique_ptr<Worker>> workers_;
  Batch batch_;
  std::optional<double> budget_;  // once a batch has shown the load
};

}  // namespace
}  // namespace starsieve::cpu

namespace starsieve {

std::unique_ptr<Screen> make_cpu_screen(const SearchInput& input, ThreadPool& pool,
                                        const RunControl& control) {
  return make_paced_cpu_screen(input, pool, control, cpu::kBatchSecondsAThread);
}

std::unique_ptr<Screen> make_paced_cpu_screen(const SearchInput& input, ThreadPool& pool,
                                              const RunControl& control, double batch_seconds) {
  return std::make_unique<cpu::CpuScreen>(input, pool, control, batch_seconds);
}

}  // namespace starsieve
