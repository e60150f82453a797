#include "engine/search/tone_loop.h"

#include <algorithm>
#include <random>

#include "engine/base/rounding.h"
#include "engine/base/stopwatch.h"
#include "engine/judge/tones/peak_judge.h"
#include "engine/judge/tones/tone_finder.h"
#include "engine/screen/exact_tone_screen.h"

namespace starsieve {
namespace {

// They share one rate, whose waterfall is nearly all that they cost the judge.
std::vector<std::uint32_t> choose_tone_probes(const TonePlan& plan, std::size_t first_place) {
  constexpr std::uint32_t kProbes = 8;
  const auto cells = static_cast<std::uint32_t>(plan.cells);
  const std::uint32_t stride = std::max(cells / kProbes, 1U);
  std::vector<std::uint32_t> probes;
  for (auto cell = static_cast<std::uint32_t>(std::mt19937_64(first_place)() % stride);
       cell < cells; cell += stride) {
    probes.push_back(cell);
  }
  return probes;
}

void run_tone_batches(const TonePlan& plan, ToneScreen& screen, tones::PeakJudge& judge,
                      const BatchHandler& on_batch, SearchState& state, SearchStats& stats) {
  while (state.tones.next_rate < plan.rate_count()) {
    ToneBatch batch;
    batch.first_place = state.tones.next_rate;
    batch.end_place = std::min(batch.first_place + screen.rates_a_batch(), plan.rate_count());
    batch.bar = judge.bar(state.tones.peaks);
    if (screen.wants_probes()) batch.probes = choose_tone_probes(plan, batch.first_place);

    Stopwatch watch;
    std::vector<ToneCandidate> candidates = screen.nominate(batch);
    stats.screen_seconds += watch.lap();
    SearchState next = state;
    judge.judge(batch, std::move(candidates), next.tones.peaks);
    stats.judge_seconds += watch.lap();

    next.tones.next_rate = batch.end_place;
    ++stats.batches;
    stats.rows += (batch.end_place - batch.first_place) * plan.cells;
    on_batch({}, next);
    state = std::move(next);
  }
}

}  // namespace

void search_for_tones(const SearchInput& input, const SearchOptions& options, ThreadPool& pool,
                      const RunControl& control, const BatchHandler& on_batch, SearchState& state,
                      SearchStats& stats) {
  Stopwatch watch;
  tones::ToneFinder finder(input.plan.header, input.tone_samples, control);
  const ToneInput& cleaned = finder.input();
  tones::PeakJudge judge(cleaned, finder.fft(), pool, control, stats);
  stats.judge_seconds += watch.lap();

  ToneScreenMaker make_screen = options.tone_screen;
  while (!finder.is_crowded() && state.tones.next_rate < cleaned.plan.rate_count()) {
    try {
      control.pass();
      watch.lap();
      const std::shared_ptr<ToneScreen> screen = make_screen
                                                     ? make_screen(cleaned, pool, control)
                                                     : make_exact_tone_screen(cleaned, pool.size());
      stats.setup_seconds += watch.lap();
      if (options.on_screen) options.on_screen(screen->name());
      run_tone_batches(cleaned.plan, *screen, judge, on_batch, state, stats);
      stats.add_stages(screen->stage_times());
    } catch (const ScreenFailure& failure) {
      make_screen = options.tone_fallback ? options.tone_fallback(failure) : nullptr;
      if (!make_screen) throw;
    }
  }

  watch.lap();
  const tones::ToneReport report =
      finder.finish(state.tones.peaks, judge.is_full(state.tones.peaks));
  stats.judge_seconds += watch.lap();
  SearchState next = state;
  next.tones = {cleaned.plan.rate_count(), {}, true};
  for (const Signal& signal : report.signals) ++next.reported[signal.kind];
  if (report.best) next.best[Kind::tone] = {*report.best, to_single(report.best->peak_power)};
  on_batch(report.signals, next);
  state = std::move(next);
}

}  // namespace starsieve
