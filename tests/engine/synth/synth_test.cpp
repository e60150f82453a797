#include <gtest/gtest.h>

#include <cmath>

#include "engine/search/search.h"
#include "engine/synth/headers.h"
#include "engine/synth/inject.h"
#include "engine/synth/noise.h"
#include "engine/synth/tone.h"

namespace starsieve::synth {
namespace {

constexpr std::int64_t kSmall = 65536;

struct Trial {
  Motion motion;
  Kind kind;
  int fft_len;
  double period = 0;
};

// A search of the trial's length alone, which ends at the signal's drift.
std::pair<WorkunitHeader, Injection> prepare(const Trial& trial, Random& random) {
  WorkunitHeader header = make_header(trial.motion, kSmall);
  header.analysis.chirps = {{1000.0 / trial.fft_len, trial.fft_len}};
  header.analysis.max_signals = 1000;
  header.analysis.bsmooth_chunk_size = production_settings().bsmooth_chunk_size / 2;
  header.analysis.bsmooth_boxcar_length = production_settings().bsmooth_boxcar_length;
  const SearchPlan plan(header);
  Injection signal{.kind = trial.kind, .fft_len = trial.fft_len, .period = trial.period};
  for (const Step& step : plan.schedule.steps) {
    if (signal.drift == 0 && plan.seeks(step, trial.kind)) signal.drift = plan.chirp_rate(step);
  }
  limit_chirps(header, signal.drift + plan.schedule.chirp_unit);
  const double sign = random.below(2) == 0 ? 1 : -1;
  signal.drift *= sign;
  signal.offset = -sign * random.uniform(0.1, 0.4) * header.sample_rate;  // between bins
  signal.time = random.uniform(20, 90);
  return {header, signal};
}

// The power with which the search reports the signal, or 0.
double reported_power(const WorkunitHeader& header, std::span<const Sample> samples,
                      const Injection& placed) {
  const auto near = [](double a, double b, double most) { return std::abs(a - b) <= most; };
  double closest = 0;
  for (const Signal& found : search(header, samples).signals) {
    const double time = (found.time - header.time_recorded_jd) * 86400;
    const double half_bin = header.sample_rate / placed.fft_len / 2;
    const bool in_place = placed.kind == Kind::autocorr
                              ? near(found.delay, placed.delay, 1e-5)
                              : near(found.freq, header.base + placed.offset, half_bin);
    if (found.kind != placed.kind || !in_place || !near(found.chirp_rate, placed.drift, 1e-9) ||
        !near(time, placed.time.value_or(0), 1e-3) || !near(found.period, placed.period, 1e-4)) {
      continue;
    }
    closest = found.peak_power / (found.kind == Kind::gaussian ? found.mean_power : 1);
  }
  return closest;
}

class InjectionTest : public testing::TestWithParam<Trial> {
 protected:
  // The power found, over that wanted.
  static double found_share(double thresholds, std::uint64_t seed) {
    Random random(seed);
    auto [header, signal] = prepare(GetParam(), random);
    header.analysis.gauss_null_chi_sq_thresh = 0.01;  // leaves the decision to the peak
    header.analysis.gauss_chi_sq_thresh = 10;
    header.analysis.gauss_power_thresh = 1;
    const SearchPlan plan(header);
    signal.power = thresholds * threshold_power(plan, signal);
    std::vector<Sample> samples = make_noise(kSmall, seed);
    for (Sample& sample : samples) sample *= 7;
    return reported_power(header, samples, inject(plan, signal, samples)) / signal.power;
  }
};

// Flattening comes between the injection and the finder. Its means of 8192 bins are each 1.1 % off,
// and the tolerance is four times that.
TEST_P(InjectionTest, ComesBackInItsPlaceAtItsPower) {
  for (const std::uint64_t seed : {1, 2, 3}) EXPECT_NEAR(found_share(1.2, seed), 1, 0.044) << seed;
}

TEST_P(InjectionTest, IsNotReportedBelowItsThreshold) { EXPECT_EQ(found_share(0.95, 4), 0); }

INSTANTIATE_TEST_SUITE_P(Kinds, InjectionTest,
                         testing::Values(Trial{Motion::drifting, Kind::spike, 8192},
                                         Trial{Motion::tracking, Kind::spike, 256},
                                         Trial{Motion::drifting, Kind::autocorr, 8192},
                                         Trial{Motion::drifting, Kind::gaussian, 1024},
                                         Trial{Motion::drifting, Kind::gaussian, 256},
                                         Trial{Motion::drifting, Kind::pulse, 32},
                                         Trial{Motion::tracking, Kind::pulse, 128, 3.3},
                                         Trial{Motion::drifting, Kind::triplet, 32},
                                         Trial{Motion::tracking, Kind::triplet, 128, 7.2}));

TEST(Injection, GivesGaussiansThatPassProductionsTests) {
  WorkunitHeader header = make_header(Motion::drifting, kSmall);
  header.analysis.chirps = {{0, 256}};
  const SearchPlan plan(header);
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    std::vector<Sample> samples = make_noise(kSmall, seed);
    const Injection wanted{.kind = Kind::gaussian, .power = 4.8, .offset = 100};
    EXPECT_GT(reported_power(header, samples, inject(plan, wanted, samples)), 0) << seed;
  }
}

TEST(Injection, RefusesWhatCannotBeFound) {
  const SearchPlan plan(make_header(Motion::tracking, kSmall));
  std::vector<Sample> samples = make_noise(kSmall, 1);
  for (const Injection& signal :
       std::vector<Injection>{{.kind = Kind::gaussian, .power = 5, .offset = 100},
                              {.power = 30, .fft_len = 100, .offset = 100},
                              {.power = 30, .offset = 0},
                              {.power = 30, .offset = 400},
                              {.power = 30, .offset = 100, .time = 200},
                              {.power = 40, .fft_len = 32, .offset = 100},
                              {.power = -1, .offset = 100},
                              {.kind = Kind::autocorr, .power = 5000},
                              {.kind = Kind::pulse, .power = 5, .offset = 100, .period = 90}}) {
    EXPECT_THROW(inject(plan, signal, samples), InputError);
  }
  EXPECT_EQ(samples, make_noise(kSmall, 1));
}

TEST(Flattening, CapsTheGaussiansThatCanBeInjected) {
  const SearchPlan plan(make_header(Motion::drifting, kSmall));
  std::vector<Sample> samples = make_noise(kSmall, 1);
  EXPECT_THROW(inject(plan, {.kind = Kind::gaussian, .power = 1e6, .offset = 100}, samples),
               InputError);
  EXPECT_NO_THROW(inject(plan, {.kind = Kind::gaussian, .power = 5, .offset = 100}, samples));
}

TEST(Noise, IsTheSameOnEveryHost) {
  EXPECT_EQ(Random(0).bits(), 0xe220a8397b1dcdaf);  // SplitMix64's first value
}

TEST(Noise, HasExponentialPowerOfMeanOne) {
  double sum = 0;
  double squares = 0;
  for (const Sample& sample : make_noise(kSmall, 5)) {
    sum += std::norm(sample);
    squares += std::norm(sample) * std::norm(sample);
  }
  // Five standard errors: power has variance 1, and its square 20.
  EXPECT_NEAR(sum / kSmall, 1, 5 * std::sqrt(1.0 / kSmall));
  EXPECT_NEAR(squares / kSmall, 2, 5 * std::sqrt(20.0 / kSmall));
}

TEST(Tone, FollowsItsFormulaToTheEndOfAWorkunit) {
  const Tone tone{9765.625, -1234.5, 87.6};
  constexpr std::int64_t kFirst = 1'040'001;
  std::vector<Sample> samples(5003);
  add_tone(tone, 1, samples, kFirst);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    ASSERT_LT(std::abs(std::complex<double>(samples[i]) - tone.at(kFirst + i)), 1e-6) << i;
  }
}

}  // namespace
}  // namespace starsieve::synth
