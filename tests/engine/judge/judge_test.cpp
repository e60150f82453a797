#include "engine/judge/judge.h"

#include <set>

#include "engine/screen/candidates.h"
#include "tests/engine/busy_input.h"
#include "tests/engine/fake_screen.h"
#include "tests/engine/recorded_search.h"

namespace starsieve {
namespace {

std::vector<Detection> all_detections(const SearchInput& input) {
  ThreadPool pool(2);
  const RunControl control;
  SearchStats stats;
  const Batch batch{0, input.plan.schedule.steps.size(), {}, {}};
  return Judge(input, pool, control, stats)
      .judge(batch, every_row(input.plan, batch), {})
      .detections;
}

// A vectoriser has been seen to drop the rounding.
TEST(Judge, RoundsEveryMeasureToSinglePrecision) {
  std::set<Kind> kinds;
  for (const Detection& detection : all_detections(busy_input(1))) {
    const Signal& s = detection.signal;
    kinds.insert(s.kind);
    for (const double measure : {s.peak_power, s.mean_power, s.delay, s.sigma, s.chisqr,
                                 s.null_chisqr, s.max_power, s.period, s.snr, s.thresh}) {
      const volatile auto single = static_cast<float>(measure);
      ASSERT_EQ(measure, single) << s;
    }
  }
  EXPECT_EQ(kinds.size(), kKinds.size());
}

TEST(Judge, GivesSpectraThenGaussiansThenSegmentsOfEachStep) {
  const auto place = [](const Detection& detection) {
    const Kind kind = detection.signal.kind;
    const int phase = is_found_in_spectra(kind) ? 0 : kind == Kind::gaussian ? 1 : 2;
    return std::tuple(detection.step, phase, detection.row, kind == Kind::autocorr);
  };
  const std::vector<Detection> all = all_detections(busy_input(1));
  for (std::size_t i = 1; i < all.size(); ++i) {
    const Signal& before = all[i - 1].signal;
    const Signal& after = all[i].signal;
    ASSERT_LE(place(all[i - 1]), place(all[i])) << after;
    if (before.kind == Kind::pulse && after.kind == Kind::triplet) {
      ASSERT_NE(before.mean_power, after.mean_power) << "a segment's triplets come first";
    }
  }
}

TEST(Judge, FindsTheExactBestsAmongFewOfTheContenders) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const SearchInput input = busy_input(seed);
    FakeScreen screen(input);
    screen.steps_a_batch = 3 * seed;
    screen.batches_at_once = 1 + seed % 3;
    synth::Random random(seed);
    screen.tamper = [&](const Batch& /*batch*/, std::vector<Candidate>& candidates) {
      for (Candidate& candidate : candidates) {
        if (seed % 2 == 0) candidate.ceiling *= candidate.ceiling > 0 ? random.uniform(1, 1.2) : 1;
      }
      candidates.push_back(candidates.front());
    };
    ThreadPool pool(1 + seed % 2);
    RecordedSearch search;
    search.run(input, screen, pool);
    expect_same_result(search, exact_search(input));
    EXPECT_EQ(search.stats.nominated, search.stats.rows);
    EXPECT_LT(search.stats.judged, search.stats.rows / 5);
  }
}

}  // namespace
}  // namespace starsieve
