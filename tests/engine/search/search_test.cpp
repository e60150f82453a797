#include "engine/search/search.h"

#include "tests/engine/busy_input.h"
#include "tests/engine/fake_screen.h"
#include "tests/engine/recorded_search.h"

namespace starsieve {
namespace {

struct SearchLoop : testing::Test {
  using Candidates = std::vector<Candidate>;

  // Spoils the third batch.
  void expect_caught(const std::function<void(const Batch&, Candidates&)>& spoil) {
    FakeScreen faulty = screen;
    faulty.batches_at_once = 2;
    faulty.tamper = [&](const Batch& batch, Candidates& candidates) {
      if (batch.first_step == 2 * screen.steps_a_batch) spoil(batch, candidates);
    };
    RecordedSearch search;
    try {
      search.run(input, faulty, pool);
      FAIL() << "the fault went unseen";
    } catch (const ScreenFailure& failure) {
      EXPECT_EQ(failure.cause, ScreenFailure::Cause::miscalculating);
    }
    ASSERT_EQ(search.states.size(), 2U);
    EXPECT_EQ(search.state, search.states.back());
    search.run(input, screen, pool);
    expect_same_result(search, exact);
  }

  static void scale_estimates(Candidates& candidates, Kind kind, float factor) {
    for (Candidate& candidate : candidates) {
      if (candidate.id.kind == kind) candidate.estimate *= factor;
    }
  }

  const SearchInput input = busy_input(1);
  const RecordedSearch exact = exact_search(input);
  FakeScreen screen{input};
  ThreadPool pool{2};
};

TEST_F(SearchLoop, GoesOnFromAnyStateWithAnotherScreen) {
  screen.steps_a_batch = 1;
  RecordedSearch stepwise;
  stepwise.run(input, screen, pool);
  ASSERT_EQ(stepwise.states.size(), input.plan.schedule.steps.size());
  for (std::size_t batch = 0; batch < stepwise.states.size(); ++batch) {
    RecordedSearch restarted = stepwise.after_batch(batch);
    restarted.run(input, *make_exact_screen(input, 2), pool);
    expect_same_result(restarted, exact);
  }
}

TEST_F(SearchLoop, OverflowsWithTheFirstSignalsOnAnyNumberOfThreads) {
  for (std::size_t most = 1; most <= exact.signals.size(); most += 1 + most / 2) {
    RecordedSearch search = exact_search(busy_input(1, most), 1 + most % 4);
    EXPECT_EQ(search.signals, std::vector(exact.signals.begin(), exact.signals.begin() + most));
    EXPECT_TRUE(search.state.overflowed);
    EXPECT_EQ(search.state.best, SearchState().best);
  }
}

TEST(Batches, StayShortOnlyWhileEveryStepHasSomethingToJudge) {
  WorkunitHeader header = small_header(synth::Motion::drifting, 1024, 32);
  add_rates(header, 32, 500);
  const SearchInput input(header, synth::make_noise(header.nsamples, 1));
  const auto longest_batch = [&](bool busy) {
    FakeScreen screen(input);
    screen.steps_a_batch = input.plan.schedule.steps.size();
    std::size_t longest = 0;
    screen.tamper = [&](const Batch& batch, std::vector<Candidate>& candidates) {
      longest = std::max(longest, batch.end_step - batch.first_step);
      for (Candidate& candidate : candidates) candidate.may_report = busy;
    };
    ThreadPool pool(1);
    RecordedSearch().run(input, screen, pool);
    return longest;
  };
  EXPECT_EQ(longest_batch(true), 64U);
  EXPECT_GT(longest_batch(false), 500U);
}

// All of a step's Gaussians come before the triplets and pulses of its first bin.
TEST(Overflow, KeepsExactlyTheFirstSignalsForEveryLimit) {
  WorkunitHeader header = small_header(synth::Motion::drifting, 4096, 16);
  AnalysisSettings& settings = header.analysis;
  settings.spike_thresh = 5.5;
  settings.autocorr_fftlen = 16;
  settings.autocorr_thresh = 2.5;
  settings.gauss_power_thresh = 2;
  settings.gauss_peak_power_thresh = 0.5;
  settings.gauss_null_chi_sq_thresh = 1;
  settings.pulse_thresh = 3;
  settings.triplet_thresh = 2.5;
  ASSERT_EQ(SearchPlan(header).schedule.steps.size(), 1U);
  const std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
  const std::vector<Signal> all = exact_search({header, samples}).signals;
  PerKind<int> counts{};
  for (const Signal& signal : all) ++counts[signal.kind];
  for (const Kind kind : kKinds) ASSERT_GT(counts[kind], 1) << name_of(kind);

  for (std::int64_t most = 1; most <= std::ssize(all); ++most) {
    settings.max_signals = most;
    ASSERT_EQ(exact_search({header, samples}, 1 + most % 2).signals,
              std::vector(all.begin(), all.begin() + most))
        << most;
  }
}

TEST_F(SearchLoop, AcceptsProbesAndEstimatesThatAreOnePercentOff) {
  screen.probed = true;
  screen.tamper = [](const Batch& /*batch*/, Candidates& candidates) {
    for (const Kind kind : kKinds) scale_estimates(candidates, kind, 1.01F);
  };
  RecordedSearch search;
  search.run(input, screen, pool);
  expect_same_result(search, exact);
  EXPECT_GE(search.stats.probes, 4 * search.stats.batches);
}

TEST_F(SearchLoop, CatchesWrongEstimatesOfEachKind) {
  for (const Kind kind : kKinds) {
    SCOPED_TRACE(name_of(kind));
    expect_caught([&](const Batch& /*batch*/, Candidates& all) {
      for (Candidate& candidate : all) candidate.may_report = true;
      scale_estimates(all, kind, 1.03F);
    });
  }
}

TEST_F(SearchLoop, CatchesNanAndRowsThatDoNotExist) {
  expect_caught([](const Batch& /*batch*/, Candidates& all) { all[0].estimate = std::nanf(""); });
  expect_caught([](const Batch& /*batch*/, Candidates& all) { all[0].ceiling = std::nanf(""); });
  expect_caught([](const Batch& /*batch*/, Candidates& all) { all[0].id.row = 1 << 20; });
  expect_caught([](const Batch& batch, Candidates& all) { all[0].id.step = batch.end_step; });
}

TEST_F(SearchLoop, CatchesProbesThatAreMissingBlankOrWrong) {
  screen.probed = true;
  expect_caught([](const Batch& /*batch*/, Candidates& all) { all.clear(); });
  for (std::size_t probe = 0; probe < kKinds.size(); ++probe) {
    for (const float estimate : {kNoEstimate, 100.F}) {
      expect_caught([&](const Batch& batch, Candidates& all) {
        for (Candidate& candidate : all) {
          if (candidate.id == batch.probes.at(probe)) candidate.estimate = estimate;
        }
      });
    }
  }
}

TEST_F(SearchLoop, KeepsTheLastStateWhenStopped) {
  RunControl control;
  screen.tamper = [&](const Batch& batch, Candidates& /*all*/) {
    if (batch.first_step > 0) control.request_stop();
  };
  RecordedSearch search;
  EXPECT_THROW(search.run(input, screen, pool, control), Interrupted);
  EXPECT_EQ(search.states, std::vector{search.state});
}

TEST_F(SearchLoop, EndsWithWhatTheCallerThrows) {
  int batches = 0;
  const auto refuse = [&](std::span<const Signal> /*reported*/, const SearchState& /*state*/) {
    ++batches;
    throw std::range_error("the disk is full");
  };
  EXPECT_THROW(search(input, {.screen = lend(screen), .on_batch = refuse}), std::range_error);
  EXPECT_EQ(batches, 1);
}

TEST_F(SearchLoop, ReturnsItsSignalsAndReportsProgressUpToOne) {
  std::vector<double> progress;
  const SearchResult found =
      search(input, {.on_progress = [&](double done) { progress.push_back(done); }});
  const RecordedSearch recorded = exact_search(input);
  EXPECT_FALSE(found.signals.empty());
  EXPECT_EQ(found.signals, recorded.signals);
  EXPECT_EQ(found.state, recorded.state);
  ASSERT_EQ(progress.size(), recorded.states.size());
  EXPECT_TRUE(std::is_sorted(progress.begin(), progress.end()));
  EXPECT_DOUBLE_EQ(progress.back(), 1);
}

TEST_F(SearchLoop, GoesOnWithTheFallbackWhenAScreenFails) {
  screen.tamper = [](const Batch& batch, Candidates& /*all*/) {
    if (batch.first_step > 0) throw ScreenFailure(ScreenFailure::Cause::lost, "gone");
  };
  std::vector<std::string> names;
  const auto make_exact = [](const SearchInput& searched, ThreadPool&, const RunControl&) {
    return make_exact_screen(searched, 1);
  };
  const SearchResult found =
      search(input, {.screen = lend(screen),
                     .fallback = [&](const ScreenFailure&) { return ScreenMaker(make_exact); },
                     .on_screen = [&](const std::string& name) { names.push_back(name); }});
  EXPECT_EQ(names, (std::vector<std::string>{screen.name(), "exact"}));
  EXPECT_EQ(found.signals, search(input).signals);
}

TEST_F(SearchLoop, RefusesFewerSamplesThanTheHeaderStates) {
  EXPECT_THROW(search(input.plan.header, std::vector<Sample>(10)), InputError);
}

}  // namespace
}  // namespace starsieve
