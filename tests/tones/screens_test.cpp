// The judge forms the defined sums, the CPU screen bounds them, and no screen shows in a result.
#include <gtest/gtest.h>

#include <numeric>
#include <utility>

#include "engine/cpu/cpu_tone_screen.h"
#include "engine/judge/tones/track_sums.h"
#include "engine/screen/exact_tone_screen.h"
#include "tests/engine/cpu/targets.h"
#include "tests/tones/defined_sums.h"
#include "tests/tones/scene.h"

namespace starsieve::tone_tests {
namespace {

std::vector<TrackSum> judged_cells(const ToneInput& input, int rate) {
  const Fft fft(input.plan.length);
  ThreadPool pool(1);
  const RunControl control;
  std::vector<std::uint32_t> cells(input.plan.cells);
  std::iota(cells.begin(), cells.end(), 0);
  return tones::TrackSums(input, fft, pool, control).highest(rate, cells);
}

TEST(TrackSums, AreThoseOfTheDefinition) {
  for (const auto& [spectra, polarisations] : {std::pair(1, 1), {2, 2}, {5, 1}, {16, 2}, {24, 1}}) {
    const ToneInput input = tone_input(spectra, polarisations, 1, 0.3F);
    for (const int rate : {0, 1, -1}) {
      const std::vector<double> waterfall = defined_waterfall(input, rate);
      const std::vector<TrackSum> tracks = judged_cells(input, rate);
      for (int cell = 0; cell < input.plan.cells; ++cell) {
        const TrackSum& track = tracks[cell];
        ASSERT_NEAR(track.sum, defined_highest(input.plan, waterfall, rate, cell),
                    1e-6 * track.sum);
        double along = 0;
        for (int t = 0; t < spectra; ++t) {
          const int column = (track.start + input.plan.column(track.slope, t)) & (2 * kLength - 1);
          along += waterfall[t * 2 * kLength + column];
        }
        ASSERT_NEAR(track.sum, along, 1e-6 * along);
      }
    }
  }
}

// With a bar of 0 every cell comes back. Returns the errors of the estimates, over their
// allowances.
Moments expect_ceilings_hold(const ToneInput& input, std::size_t rates) {
  std::vector<std::vector<TrackSum>> judged(rates);
  for (std::size_t place = 0; place < rates; ++place) {
    judged[place] = judged_cells(input, TonePlan::rate_at(place));
  }
  Moments shares;
  cpu::on_each_target([&] {
    ThreadPool pool(1);
    const RunControl control;
    const auto candidates = make_cpu_tone_screen(input, pool, control)->nominate({0, rates, 0, {}});
    ASSERT_EQ(candidates.size(), rates * input.plan.cells);
    for (const ToneCandidate& found : candidates) {
      const float sum = judged[found.place][found.cell].sum;
      ASSERT_GE(found.ceiling, sum) << "place " << found.place << ", cell " << found.cell;
      if (found.estimate == kNoEstimate) continue;
      ASSERT_NEAR(found.estimate, sum, 0.02 * sum + 0.05);
      shares.add((sum - found.estimate) / (found.ceiling - found.estimate));
    }
  });
  return shares;
}

TEST(CpuToneScreen, BoundsTheSumsOfAnyNumberOfSpectra) {
  for (const int spectra : {1, 2, 3, 8, 24, 64, 130, 256}) {
    SCOPED_TRACE(spectra);
    const auto input = tone_input(spectra, 1 + spectra % 2, 1, 0.3F);
    EXPECT_GT(expect_ceilings_hold(input, spectra < 100 ? 3 : 1).count(), 0);
  }
}

TEST(CpuToneScreen, BoundsTheSumsBesideATonePastItsRange) {
  for (const float amplitude : {0.6F, 1.5F, 30.0F}) {
    SCOPED_TRACE(amplitude);
    EXPECT_GT(expect_ceilings_hold(tone_input(8, 2, 1, amplitude), 3).count(), 0);
  }
}

TEST(CpuToneScreen, ItsMarginIsSixSigmasAtBothDepths) {
  for (const Depth depth : {Depth::quick, Depth::deep}) {
    const Scene scene({.depth = depth}, 30);
    const ToneInput input{TonePlan(scene.header), scene.samples};
    expect_six_sigmas(depth == Depth::quick ? "quick" : "deep", 1, expect_ceilings_hold(input, 1));
  }
}

// Another screen, a few rates at a time, whose answers can be changed.
class MeddledToneScreen : public ToneScreen {
 public:
  using Meddle = std::function<void(std::vector<ToneCandidate>&)>;

  static ToneScreenMaker maker(const Meddle& meddle) {
    return [=](const ToneInput& input, ThreadPool& pool, const RunControl& control) {
      return std::make_shared<MeddledToneScreen>(make_cpu_tone_screen(input, pool, control),
                                                 meddle);
    };
  }

  MeddledToneScreen(std::unique_ptr<ToneScreen> inner, Meddle meddle)
      : inner_(std::move(inner)), meddle_(std::move(meddle)) {}

  std::string name() const override { return "meddled"; }
  bool wants_probes() const override { return true; }
  std::size_t rates_a_batch() const override { return 3; }
  std::vector<ToneCandidate> nominate(const ToneBatch& batch) override {
    std::vector<ToneCandidate> candidates = inner_->nominate(batch);
    if (meddle_) meddle_(candidates);
    return candidates;
  }

 private:
  std::unique_ptr<ToneScreen> inner_;
  Meddle meddle_;
};

// Tones on both sides of the threshold, a loud one and a burst.
Scene busy_scene() {
  Scene scene(kNarrow, 31);
  for (int i = 0; i < 12; ++i) scene.add({-550 + 90.0 * i, 0.6 * (i - 6), 0.5 + 0.05 * i});
  scene.add({33, 1.1, 1e4});
  scene.add_noise(100, -1000, 1000, 40, 41);
  return scene;
}

void expect_same_result(const SearchResult& found, const SearchResult& expected) {
  EXPECT_TRUE(found.signals == expected.signals);
  EXPECT_TRUE(found.state == expected.state);
}

TEST(ToneScreens, GiveTheJudgesResultOnEveryTargetAndThreadCount) {
  Scene full = busy_scene();
  full.header.analysis.max_tones = 3;
  for (const Scene& scene : {Scene(kNarrow, 32), busy_scene(), full}) {
    const SearchResult exact = search(scene.header, scene.samples);
    ASSERT_TRUE(exact.state.best[Kind::tone]);
    cpu::on_each_target([&] { expect_same_result(scene.search(), exact); });
    expect_same_result(scene.search({.threads = 3}), exact);
    expect_same_result(scene.search({.tone_screen = MeddledToneScreen::maker({})}), exact);
  }
}

TEST(ToneScreens, ASearchGoesOnFromAnyBatch) {
  const Scene scene = busy_scene();
  const SearchResult whole = scene.search();
  ASSERT_GT(of_kind(whole, Kind::tone).size(), 3U);
  std::vector<SearchState> states;
  scene.search({.tone_screen = MeddledToneScreen::maker({}),
                .on_batch = [&](auto, const SearchState& state) { states.push_back(state); }});
  ASSERT_GT(states.size(), 4U);
  EXPECT_TRUE(scene.search({.start = states.back()}).signals.empty());
  states.pop_back();
  for (const SearchState& state : states) expect_same_result(scene.search({.start = state}), whole);
}

TEST(ToneScreens, OneThatMiscalculatesIsCaughtAndReplaced) {
  using Candidates = std::vector<ToneCandidate>;
  const auto each = [](auto change) -> MeddledToneScreen::Meddle {
    return [=](Candidates& candidates) { std::ranges::for_each(candidates, change); };
  };
  const std::vector<MeddledToneScreen::Meddle> faults = {
      [](Candidates& candidates) { candidates.clear(); },
      each([](ToneCandidate& one) { one.estimate *= 0.9F; }),
      each([](ToneCandidate& one) { one.ceiling *= 0.9F; }),
      each([](ToneCandidate& one) { one.ceiling = std::nanf(""); }),
      each([](ToneCandidate& one) { one.cell += 1U << 20; }),
  };
  const Scene scene = busy_scene();
  const SearchResult right = scene.search();
  for (const auto& fault : faults) {
    SearchOptions options{.tone_screen = MeddledToneScreen::maker(fault)};
    EXPECT_THROW(scene.search(options), ScreenFailure);
    options.tone_fallback = [](const ScreenFailure&) { return make_cpu_tone_screen; };
    expect_same_result(scene.search(options), right);
  }
}

}  // namespace
}  // namespace starsieve::tone_tests
