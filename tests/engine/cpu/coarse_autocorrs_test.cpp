#include "engine/cpu/coarse_autocorrs.h"

#include "engine/cpu/kernels/lags.h"
#include "engine/plan/shortcuts/ladder_margins.h"
#include "engine/synth/echo.h"
#include "tests/engine/cpu/ceilings.h"
#include "tests/engine/margin_scenes.h"

namespace starsieve::cpu {
namespace {

// The sizes of the judge's first N/2 terms of the cosine transform, in the planes' units.
std::vector<double> judged_terms(const Rig& rig, std::uint32_t step, int t) {
  const std::vector<double> spectrum = judged_spectrum(rig.input, step, t);
  const int length = static_cast<int>(spectrum.size());
  SplitComplex mirrored(2 * length);
  std::copy(spectrum.begin(), spectrum.end(), mirrored.re.begin());
  std::copy(spectrum.begin(), spectrum.end(), mirrored.re.rbegin());
  const Fft fft(2 * length);
  fft.transform(mirrored.re.data(), mirrored.im.data(), 2 * length);
  const double first = 4 * rig.tables.lags(length).transform.fft.gain * kPowerUnit * length;
  std::vector<double> terms(length / 2);
  for (int m = 0; m < length / 2; ++m) {
    const int at = fft.place(m, 2 * length);
    terms[m] = first * std::hypot(mirrored.re[at], mirrored.im[at]) / mirrored.re[0];
  }
  return terms;
}

// Interpolates chosen terms between one rung and the next. A ceiling tells of the highest term
// alone, so each is copied into empty planes.
class TermErrors {
 public:
  TermErrors(Rig& rig, int t, int rung)
      : rig_(rig), t_(t), rungs_(rig, rig.runs[0], t), length_(rig.runs[0].length) {
    for (int j = 0; j < kRateTaps; ++j) {
      whole_[j] = &rungs_.lags_at(rung + j - (kRateTaps / 2 - 1));
      EXPECT_TRUE(whole_[j]->usable);
      lone_[j] = *whole_[j];
      lone_[j].peak = 0;  // so that no allowance is added to the error
      lone_[j].planes = with_room(planes_, kRateTaps * 2 * length_) + j * 2 * length_;
    }
    const auto steps = rungs_.ladder.between(rung, rung + 1);
    for (std::size_t i = 4; i < steps.size(); i += 4) {
      steps_.push_back(steps[i]);
      truths_.push_back(judged_terms(rig, steps[i], t));
    }
  }

  // Of a term's error, over the margin for noise and `signal_share` of the term.
  void add_shares(int m, double signal_share, Moments& shares) {
    const RungLags& below = *whole_[kRateTaps / 2 - 1];
    const RungLags& above = *whole_[kRateTaps / 2];
    const LagMargin<double> margin = autocorrs_.margin_between(below, above, length_, t_);
    rig_.nominations.start({.autocorr = static_cast<float>(margin.ceiling(3))});
    const Columns layout = lag_layout(rig_.tables.lags(length_).transform.fft.output);
    const std::size_t offset = m % 2 * length_ + 2 * layout.offset_of(m / 2) - m / 2 % kBlock;
    std::array<const RungLags*, kRateTaps> around{};
    for (int j = 0; j < kRateTaps; ++j) {
      around[j] = &lone_[j];
      for (std::size_t at = offset; at < offset + 4 * kBlock; at += kBlock) {
        lone_[j].planes[at] = whole_[j]->planes[at];
      }
    }
    const std::vector<float> ceilings = autocorrs_.ceilings(around, rungs_.ladder, t_, steps_);
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      const double truth = truths_[i][m];
      if (truth * truth < below.least_mean) continue;  // a size hides errors about 0
      shares.add((margin.least_term(ceilings[i]) - truth) /
                 (signal_share * truth - margin.least_term(0)));
    }
    for (const RungLags& lags : lone_) {
      for (int part = 0; part < 4; ++part) lags.planes[offset + part * kBlock] = 0;
    }
  }

 private:
  Rig& rig_;
  int t_;
  Rungs rungs_;
  int length_;
  CoarseAutocorrs autocorrs_{rig_.context};
  std::array<const RungLags*, kRateTaps> whole_{};
  std::array<RungLags, kRateTaps> lone_;
  Buffer<std::int16_t> planes_;
  std::vector<std::uint32_t> steps_;
  std::vector<std::vector<double>> truths_;
};

// The taps err most at the longest delays. The later the spectrum, the more bins cross the band's
// edge from one rung to the next.
TEST(CoarseAutocorrs, InterpolateNoiseWithinSixSigmas) {
  for (const auto& [length, t, rungs] :
       {std::tuple{2048, 0, 16}, {2048, 7, 16}, {16384, 7, 8}, {131072, 0, 1}, {131072, 7, 2}}) {
    Rig rig(ladder_header(length, t + 1, 9 * rungs), {});
    synth::Random random(1);
    std::array<Moments, 2> shares;
    for (int rung = 8; rung < 9 * rungs; rung += 9) {
      TermErrors errors(rig, t, rung);
      for (int trial = 0; trial < 1600 / rungs; ++trial) {
        const int m = static_cast<int>(1 + random.below(length / 2 - 1));
        errors.add_shares(m, 0, shares[m > length * 7 / 16 ? 1 : 0]);
      }
    }
    expect_six_sigmas(fmt::format("spectrum {} of {}, most delays", t, length), 1, shares[0]);
    expect_six_sigmas(fmt::format("spectrum {} of {}, the longest", t, length), 1, shares[1]);
  }
}

TEST(CoarseAutocorrs, InterpolateEchoesAtTheThresholdWithinSixSigmas) {
  constexpr int kLength = 8192;
  const WorkunitHeader header = ladder_header(kLength, 8, 8);
  const auto delay_in = [](int t) { return kLength / 2 - 1 - 101 * t; };
  std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
  for (int t = 0; t < 8; ++t) {
    ASSERT_TRUE(synth::add_echo({header.sample_rate, 0, 4.5 * rate_of_a_rung(header)}, delay_in(t),
                                18, std::span(samples).subspan(t * kLength, kLength), t * kLength));
  }
  Rig rig(header, samples, {});
  Moments shares;
  for (int t = 0; t < 8; ++t)
    TermErrors(rig, t, 4).add_shares(delay_in(t), kRateSignalError, shares);
  expect_six_sigmas("term", 1, shares);
}

TEST(CoarseAutocorrs, StandSixSigmasAboveThePeaksOfNoise) {
  const Rig rig(ladder_header(16384, 1, 180), {.autocorr = 8});
  CeilingCheck check(rig, Kind::autocorr);
  on_each_target([&] {
    Moments headroom;
    check.climb(0, 100, 180, headroom);
    EXPECT_GT(headroom.count(), 100);
    expect_six_sigmas_of_headroom(on_target("amplitude"), headroom);
  });
}

TEST(CoarseAutocorrs, KnowTheMeanOfTheLagsToSixSigmas) {
  for (const int length : {2048, 16384}) {
    const Rig rig(ladder_header(length, 8, 30), {});
    Moments headroom;
    for (int t = 0; t < 8; ++t) {
      Rungs rungs(rig, rig.runs[t % 2], t);
      for (int rung = 0; rung < 30; rung += length / 2048) {
        const std::uint32_t step = rungs.ladder.between(rung + 0.5, rung + 1).front();
        const RungLags& lags = rungs.lags_at(rung);
        ASSERT_TRUE(lags.usable);
        double mean = 0;
        for (const double term : judged_terms(rig, step, t)) mean += term * term / length;
        headroom.add(1 - lags.least_mean / mean);
      }
    }
    expect_six_sigmas_of_headroom(fmt::format("length {}", length), headroom);
  }
}

TEST(CoarseAutocorrs, BoundAnEchoAtAnyDelayAndBetweenRungs) {
  constexpr int kLength = 4096;
  WorkunitHeader header = ladder_header(kLength, 2, 6);
  // Or flattening would take out the slowest ripple.
  header.analysis.bsmooth_boxcar_length = header.analysis.bsmooth_chunk_size;
  const double rung_rate = rate_of_a_rung(header);
  for (const auto& [delay, height] :
       {std::pair{2, 0.5}, {33, -0.25}, {1024, 0.75}, {2046, -0.5}, {2047, 0.25}}) {
    SCOPED_TRACE(delay);
    std::vector<Sample> samples = synth::make_noise(header.nsamples, delay);
    ASSERT_TRUE(synth::add_echo({header.sample_rate, 0, height * rung_rate}, delay, 20,
                                std::span(samples).subspan(kLength), kLength));
    const Rig rig(header, samples, {.autocorr = 12});
    CeilingCheck check(rig, Kind::autocorr);
    on_each_target([&] {
      Moments headroom;
      check.climb(1, 0, 1, headroom);
      EXPECT_GT(headroom.count(), 0);
      EXPECT_LT(headroom.mean(), 2);
    });
  }
}

// The rungs are given the scene's lag and nothing else.
float ceiling_of_lag(const LagScene& scene, double fraction) {
  constexpr int kLength = 2048;
  constexpr int kTerm = kLength / 2 - 2;
  constexpr double kUnit = 400;
  static Rig rig(ladder_header(kLength, 1, 2), {});
  rig.nominations.start({.autocorr = scene.bar()});
  const RateLadder ladder(rig.plan, rig.runs[0]);
  const Columns layout = lag_layout(rig.tables.lags(kLength).transform.fft.output);
  const std::size_t offset = 2 * layout.offset_of(kTerm / 2) - kTerm / 2 % kBlock;
  const auto step = ladder.between(fraction - 0.01, 1).first(1);
  const double height = ladder.height_of(step[0]);
  const double turns = (0.5 - ladder.shift_in_bins(height, 0)) * kTerm / (2 * kLength);
  const auto in_phase = std::polar(kUnit, -2 * std::numbers::pi * turns);

  Buffer<std::int16_t> planes(kRateTaps * 2 * kLength);
  std::array<RungLags, kRateTaps> lags;
  std::array<const RungLags*, kRateTaps> around{};
  for (int j = 0; j < kRateTaps; ++j) {
    const int rung = j - (kRateTaps / 2 - 1);
    const std::complex<double> near = scene.size_at(rung - height) * in_phase;
    lags[j] = {true, &planes[j * 2 * kLength], kUnit * kUnit, std::abs(near),
               kUnit * scene.edge_error};
    lags[j].planes[offset] = static_cast<std::int16_t>(near.real());
    lags[j].planes[offset + kBlock] = static_cast<std::int16_t>(near.imag());
    around[j] = &lags[j];
  }
  return CoarseAutocorrs(rig.context).ceilings(around, ladder, 0, step)[0];
}

TEST(CoarseAutocorrs, BoundALagAtItsPeak) { expect_bounded(lags_at_their_peaks(), ceiling_of_lag); }

TEST(CoarseAutocorrs, BoundALagInTheDipsBetweenItsPeaks) {
  // Beside a much higher peak, the gate would pass every lag.
  expect_bounded(lags_in_their_dips(16), ceiling_of_lag);
}

TEST(CoarseAutocorrs, BoundALagWithASharpPeakBesideHigherOnes) {
  expect_bounded(lag_with_a_sharp_peak(), ceiling_of_lag);
}

TEST(CoarseAutocorrs, BoundALagWithNoiseThatTheRungsMiss) {
  expect_bounded(lag_with_unseen_noise(), ceiling_of_lag);
}

// What rung 4 takes for the least mean of the lags, over their mean at a step that relies on it.
double share_of_lag_mean(const Rig& rig, double height) {
  Rungs rungs(rig, rig.runs[0], 0);
  const RungLags& lags = rungs.lags_at(4);
  EXPECT_TRUE(lags.usable);
  double mean = 0;
  for (const double term : judged_terms(rig, rungs.ladder.between(height, 5).front(), 0)) {
    mean += term * term / rig.runs[0].length;
  }
  return lags.least_mean / mean;
}

TEST(CoarseAutocorrs, DoNotCountOnTonesForTheMeanOfTheLags) {
  const WorkunitHeader header = unflattened(ladder_header(16384, 1, 6));
  const double drift = 4 * rate_of_a_rung(header);
  const Rig rig(header, tones_between_bins(header, drift), {});
  const double share = share_of_lag_mean(rig, 4.9);
  EXPECT_LT(share, 1);
  EXPECT_GT(share, 0.6);
}

TEST(CoarseAutocorrs, DoNotCountOnEchoesForTheMeanOfTheLags) {
  const WorkunitHeader header = unflattened(ladder_header(8192, 1, 6));
  const double drift = 4 * rate_of_a_rung(header);
  const Rig rig(header, many_echoes(header, drift), {});
  const double share = share_of_lag_mean(rig, 4.9);
  EXPECT_LT(share, 1);
  EXPECT_GT(share, 0.6);
}

}  // namespace
}  // namespace starsieve::cpu
