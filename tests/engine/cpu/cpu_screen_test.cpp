#include "engine/cpu/cpu_screen.h"

#include <cstdlib>
#include <map>

#include "engine/plan/work.h"
#include "engine/screen/batch_too_long.h"
#include "engine/synth/noise.h"
#include "engine/synth/tone.h"
#include "tests/engine/cpu/random_workunit.h"
#include "tests/engine/recorded_search.h"
#include "tests/engine/small_header.h"

namespace starsieve::cpu {
namespace {

int from_environment(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return text != nullptr ? std::stoi(text) : otherwise;
}

// Adds to `uses` how often each stage ran.
RecordedSearch cpu_search(const SearchInput& input, std::size_t threads, const std::string& target,
                          std::map<std::string, std::uint64_t>& uses, RecordedSearch search = {}) {
  ThreadPool pool(threads);
  const RunControl control;
  use_simd_target(target);
  const auto screen = make_cpu_screen(input, pool, control);
  EXPECT_NO_THROW(search.run(input, *screen, pool));
  for (const StageTime& stage : screen->stage_times()) uses[stage.stage] += stage.uses;
  return search;
}

// STARSIEVE_SEEDS and STARSIEVE_FIRST_SEED choose other workunits.
TEST(CpuScreen, GivesTheExactResultOfRandomWorkunits) {
  constexpr int kUsualSeeds = 100;
  const int first = from_environment("STARSIEVE_FIRST_SEED", 0);
  const int count = from_environment("STARSIEVE_SEEDS", kUsualSeeds);
  const std::vector<std::string> targets = simd_targets();
  std::map<std::string, std::uint64_t> uses;
  for (int seed = first; seed < first + count; ++seed) {
    const RandomWorkunit workunit(seed);
    SCOPED_TRACE(workunit.description);
    const SearchInput input(workunit.header, workunit.samples);
    const RecordedSearch exact = exact_search(input);
    expect_same_result(cpu_search(input, 3, targets[seed % targets.size()], uses), exact);
    expect_same_result(cpu_search(input, 1, targets.front(), uses), exact);
    const RecordedSearch halfway = exact.after_batch((exact.states.size() - 1) / 2);
    expect_same_result(cpu_search(input, 1, targets.front(), uses, halfway), exact);

    for (const Signal& signal : exact.signals) ++uses[std::string(name_of(signal.kind))];
    ++uses[exact.state.overflowed ? "overflow" : "whole search"];
  }
  if (count < kUsualSeeds) return;
  for (const Kind kind : kKinds) uses.try_emplace(std::string(name_of(kind)));
  uses.try_emplace("overflow");
  for (const auto& [what, times] : uses) {
    RecordProperty(what, std::to_string(times));
    EXPECT_GT(times, 0U) << "no workunit tried: " << what;
  }
}

TEST(CpuScreen, NominatesFewRowsOfNoise) {
  WorkunitHeader header = small_header(synth::Motion::drifting, 1 << 17, 256 | 16384);
  header.analysis.autocorr_fftlen = 16384;
  add_rates(header, 256, 100);
  add_rates(header, 16384, 100);
  const SearchInput input(header, synth::make_noise(header.nsamples, 1));
  std::map<std::string, std::uint64_t> uses;
  const SearchStats stats = cpu_search(input, 1, simd_targets().front(), uses).stats;
  EXPECT_LT(stats.judged, stats.rows / 100);
  EXPECT_EQ(uses.at("safe path"), 0U);
}

// A tone too strong for 16 bits sends every step down the safe path.
SearchInput toned_input(double tone_power) {
  WorkunitHeader header = small_header(synth::Motion::drifting, 1 << 14, 4096);
  header.analysis.autocorr_fftlen = 4096;
  header.analysis.bsmooth_boxcar_length = header.analysis.bsmooth_chunk_size;
  header.analysis.spike_thresh = 1000;
  add_rates(header, 4096, 100);
  std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
  synth::add_tone({header.sample_rate, 10, 0}, std::sqrt(tone_power / 4096), samples);
  return {header, samples};
}

// In which noise gets through some 60 of its steps.
double short_batch_seconds(const SearchPlan& plan) {
  return 60 * modelled_seconds(plan, plan.schedule.steps.back());
}

TEST(CpuScreen, GivesUpABatchThatInterferenceMakesLongAndShortensTheNext) {
  constexpr std::size_t kFirst = 100;
  for (const double tone_power : {0, 500}) {
    const SearchInput input = toned_input(tone_power);
    ThreadPool pool(1);
    const RunControl control;
    const auto screen =
        make_paced_cpu_screen(input, pool, control, short_batch_seconds(input.plan));
    const Bars bars{.spike = 1000, .autocorr = 17};
    const std::size_t first_end = screen->batch_end(0);
    screen->submit({0, first_end, bars, {}});
    if (tone_power == 0) {
      screen->collect();
      EXPECT_GT(screen->batch_end(kFirst) - kFirst, first_end / 3);
    } else {
      EXPECT_THROW(screen->collect(), BatchTooLong);
      EXPECT_LT(screen->batch_end(kFirst) - kFirst, first_end / 8);
    }
  }
}

TEST(CpuScreen, SavesProgressOftenUnderInterferenceAndGivesTheExactResult) {
  const SearchInput input = toned_input(500);
  const RecordedSearch exact = exact_search(input);
  for (const std::size_t threads : {1, 3}) {
    ThreadPool pool(threads);
    const RunControl control;
    RecordedSearch search;
    search.run(input, *make_paced_cpu_screen(input, pool, control, short_batch_seconds(input.plan)),
               pool);
    expect_same_result(search, exact);
    EXPECT_GT(search.states.size() * threads, input.plan.schedule.steps.size() / 6);
  }
}

TEST(CpuScreen, StopsWhenAsked) {
  const WorkunitHeader header = small_header(synth::Motion::drifting, 4096, 64);
  const SearchInput input(header, synth::make_noise(header.nsamples, 1));
  ThreadPool pool(2);
  RunControl control;
  const auto screen = make_cpu_screen(input, pool, control);
  screen->submit({0, 1, {}, {}});
  control.request_stop();
  EXPECT_THROW(screen->collect(), Interrupted);
}

}  // namespace
}  // namespace starsieve::cpu
