#include "tests/sensitivity/trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <stdexcept>
#include <utility>

#include "cuda/cuda_screen.h"
#include "engine/cpu/cpu_screen.h"
#include "engine/judge/judge.h"
#include "engine/judge/tally.h"
#include "engine/screen/candidates.h"
#include "tests/engine/lent_screen.h"
#include "tests/sensitivity/planting.h"

namespace starsieve::sensitivity {
namespace {

// The first with the highest score before that step, or null.
const Detection* leader_before(std::span<const Detection> truth, std::size_t end_step) {
  const Detection* leader = nullptr;
  for (const Detection& detection : truth) {
    if (detection.step >= end_step) break;
    if (!leader || detection.score > leader->score) leader = &detection;
  }
  return leader;
}

// Stands between the search and the screen under test, and ends a batch with each round.
class WatchedScreen : public Screen {
 public:
  WatchedScreen(Screen& screen, const Scene& scene, const Stretch& stretch,
                std::span<const RowId> watched, std::span<const Detection> truth)
      : screen_(screen), scene_(scene), stretch_(stretch), watched_(watched), truth_(truth) {}

  std::string name() const override { return screen_.name(); }
  std::size_t depth() const override { return screen_.depth(); }
  std::size_t batch_end(std::size_t first_step) const override {
    return first_step + stretch_.round_steps -
           (first_step - stretch_.first_step) % stretch_.round_steps;
  }

  // In a contest, the bar is put a hair below the winner, as if a near tie had gone before.
  void submit(const Batch& batch) override {
    Batch harder = batch;
    const Detection* leader = leader_before(truth_, batch.end_step);
    if (scene_.place == Place::contest && leader) {
      SearchState tied = stretch_.starting_state(scene_);
      tied.best[scene_.kind] = BestSignal{.signal = {}, .score = leader->score - 1e-5F};
      const Bars bars = bars_of(stretch_.plan, tied);
      for (const auto bar : {&Bars::spike, &Bars::autocorr, &Bars::pulse, &Bars::gaussian}) {
        harder.bars.*bar = std::max(batch.bars.*bar, bars.*bar);
      }
    }
    screen_.submit(harder);
  }

  // A signal shows at hundreds of rates, so to save the judge's time only the watched rows are
  // passed on; but in a contest any row may win.
  std::vector<Candidate> collect() override {
    std::vector<Candidate> candidates = screen_.collect();
    sort_and_merge(candidates);
    nominated_ += count_rows(stretch_.plan, candidates);
    std::erase_if(candidates, [&](const Candidate& candidate) {
      return scene_.place != Place::contest && candidate.id.row != kEveryRow &&
             !std::binary_search(watched_.begin(), watched_.end(), candidate.id);
    });
    return candidates;
  }

  std::uint64_t nominated() const { return nominated_; }

 private:
  Screen& screen_;
  const Scene& scene_;
  const Stretch& stretch_;
  std::span<const RowId> watched_;
  std::span<const Detection> truth_;
  std::uint64_t nominated_ = 0;
};

struct SearchLog {
  void add(std::span<const Signal> reported, const SearchState& state) {
    signals.insert(signals.end(), reported.begin(), reported.end());
    states.push_back(state);
  }

  std::vector<Signal> signals;
  std::vector<SearchState> states;
};

// Over the threshold that it passes by least.
double level_of(const Signal& signal, const AnalysisSettings& settings) {
  switch (signal.kind) {
    case Kind::spike:
      return signal.peak_power / settings.spike_thresh;
    case Kind::autocorr:
      return signal.peak_power / settings.autocorr_thresh;
    case Kind::gaussian:
      return std::min(signal.peak_power / signal.mean_power / settings.gauss_peak_power_thresh,
                      signal.null_chisqr / settings.gauss_null_chi_sq_thresh);
    case Kind::pulse:
      return signal.snr / signal.thresh;
    case Kind::triplet:
      return signal.peak_power / settings.triplet_thresh;
    case Kind::tone:
    case Kind::blank:
      break;
  }
  return 0;
}

std::string describe_miss(const Detection& missed, const AnalysisSettings& settings) {
  const Signal& signal = missed.signal;
  return fmt::format("{} {} in row {} of step {} at {:.4f} Hz/s, {:.4f} of its threshold",
                     missed.reported ? "reported" : "best", name_of(signal.kind), missed.row,
                     missed.step, signal.chirp_rate, level_of(signal, settings));
}

void compare_reports(const std::vector<Detection>& truth, const SearchLog& log,
                     const Planting& planting, const AnalysisSettings& settings, Outcome& outcome) {
  std::map<RowId, double> levels;
  for (const Detection& detection : truth) {
    if (!detection.reported) continue;
    const Signal& signal = detection.signal;
    ++outcome.signals;
    double& level = levels[{detection.step, detection.row, signal.kind}];
    level = std::max(level, level_of(signal, settings));
    if (signal.kind == Kind::pulse) {
      outcome.fold_terms.insert(std::lround(std::pow(signal.snr / signal.peak_power, 2)));
    }
    if (std::find(log.signals.begin(), log.signals.end(), signal) == log.signals.end()) {
      outcome.misses.push_back(describe_miss(detection, settings));
    }
  }
  outcome.planted = planting.injected.size();
  for (const RowId& id : planting.injected) {
    if (!levels.contains(id)) continue;
    ++outcome.reported;
    outcome.close += levels[id] <= kClose ? 1 : 0;
  }
}

// After each batch, the search's best has to be as good as any in the watched rows so far.
void compare_bests(const std::vector<Detection>& truth, const SearchLog& log,
                   const SearchPlan& plan, Kind kind, Outcome& outcome) {
  const Detection* best = nullptr;
  for (const SearchState& state : log.states) {
    // Once a Gaussian is reported, the others no longer compete.
    if (kind == Kind::gaussian && state.reported[kind] > 0) return;
    const Detection* before = std::exchange(best, leader_before(truth, state.next_step));
    if (!best || best == before) continue;
    const std::optional<BestSignal>& found = state.best[kind];
    if (found && found->signal == best->signal) {
      ++outcome.bests;
    } else if (!found || found->score < best->score) {
      outcome.misses.push_back(describe_miss(*best, plan.header.analysis));
    }
  }
}

std::unique_ptr<Screen> make_screen(const std::string& name, const SearchInput& input,
                                    ThreadPool& pool, const RunControl& control) {
  if (name == "cpu") return make_cpu_screen(input, pool, control);
  if (name == "cuda") return make_cuda_screen(input, control, {.device = {}, .time_stages = true});
  throw std::invalid_argument("unknown screen: " + name);
}

}  // namespace

Outcome run_trial(const Scene& scene) {
  const Stretch stretch(scene);
  const Planting planting = plant(scene, stretch);
  const SearchInput input(stretch.plan.header, planting.samples);
  const RunControl control;
  ThreadPool pool(1);
  SearchStats stats;
  const SearchState state = stretch.starting_state(scene);

  std::vector<Candidate> watched;
  for (const RowId& id : planting.watched) watched.push_back({.id = id});
  const Batch whole{stretch.first_step, input.plan.schedule.steps.size(), {}, {}};
  const std::vector<Detection> truth =
      Judge(input, pool, control, stats).judge(whole, watched, state).detections;

  const std::unique_ptr<Screen> screen = make_screen(scene.screen, input, pool, control);
  WatchedScreen watching(*screen, scene, stretch, planting.watched, truth);
  SearchLog log;
  search(input, {.screen = lend(watching),
                 .start = state,
                 .on_batch = std::bind_front(&SearchLog::add, &log),
                 .stats = &stats});

  Outcome outcome;
  compare_reports(truth, log, planting, input.plan.header.analysis, outcome);
  if (scene.place == Place::contest) compare_bests(truth, log, input.plan, scene.kind, outcome);
  outcome.steps = whole.end_step - whole.first_step;
  outcome.rows = stats.rows;
  outcome.nominated = watching.nominated();
  outcome.stages = screen->stage_times();
  return outcome;
}

}  // namespace starsieve::sensitivity
