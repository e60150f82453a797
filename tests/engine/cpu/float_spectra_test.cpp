#include "engine/cpu/float_spectra.h"

#include "engine/synth/tone.h"
#include "tests/engine/cpu/judged.h"
#include "tests/engine/cpu/rungs.h"
#include "tests/engine/cpu/targets.h"
#include "tests/engine/small_header.h"

namespace starsieve::cpu {
namespace {

TEST(FloatSpectra, GiveCeilingsJustAboveTheJudgesPeaks) {
  for (const int length : {32, 128, 512, 1024, 32768}) {
    WorkunitHeader header = small_header(synth::Motion::drifting, 3 * length + 1, length);
    header.analysis.autocorr_fftlen = length;
    header.analysis.autocorr_min_delay_bins = length / 3;
    add_rates(header, length, 3000);
    Rig rig(header, {});
    const std::uint32_t step = rig.runs.back().steps.back();
    on_each_target([&] {
      rig.nominations.start({});
      const bool autocorrs = length >= kShortestAutocorr;
      FloatSpectra(rig.context).recheck(step, 2, true, autocorrs);
      const std::vector<Candidate> candidates = rig.nominations.finish();
      EXPECT_EQ(candidates.size(), autocorrs ? 2U : 1U);
      for (const Candidate& candidate : candidates) {
        const double peak = judged_peak(rig.input, step, 2, candidate.id.kind);
        EXPECT_NEAR(candidate.ceiling / peak, 1 + kFloatMargin, kFloatMargin / 10) << length;
      }
    });
  }
}

TEST(FloatSpectra, MeasurePeaksToSixSigmas) {
  Rig rig(ladder_header(4096, 8, 1), {});
  for (const Kind kind : {Kind::spike, Kind::autocorr}) {
    on_each_target([&] {
      FloatSpectra floats(rig.context);
      Moments headroom;
      for (std::uint32_t step = 0; step < 64; ++step) {
        const int t = static_cast<int>(step % 8);
        rig.nominations.start({});
        floats.recheck(step, t, kind == Kind::spike, kind == Kind::autocorr);
        const double ceiling = rig.nominations.finish().at(0).ceiling;
        headroom.add(ceiling / judged_peak(rig.input, step, t, kind) - 1);
      }
      expect_six_sigmas_of_headroom(on_target(std::string(name_of(kind))), headroom);
    });
  }
}

// Rounding errors follow the mean of the whole spectrum. Beside a tone that holds nearly all the
// power, the other bins are as faint as any that the screen trusts.
TEST(FloatSpectra, ErrWithinSixSigmasBesideAStrongTone) {
  for (const auto& trial :
       {std::pair{128, kFaintShare}, {4096, 1.F}, {4096, kFaintShare}, {131072, kFaintShare}}) {
    const int length = trial.first;
    const float share = trial.second;
    WorkunitHeader header = small_header(synth::Motion::drifting, std::max(length, 16384), length);
    header.analysis.bsmooth_boxcar_length = header.analysis.bsmooth_chunk_size;
    add_rates(header, length, 30);
    const SearchPlan plan(header);
    const auto step = static_cast<std::uint32_t>(plan.schedule.steps.size() - 1);
    std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
    synth::add_tone({header.sample_rate, header.sample_rate * 37 / length,
                     plan.chirp_rate(plan.schedule.steps[step])},
                    std::sqrt(1 / share - 1), samples);
    const Rig rig(header, samples, {});
    const PowerError error = PowerError::of_floats(rig.tables.rows(length).loudest);
    const std::vector<double> judged = judged_spectrum(rig.input, step, 0);
    on_each_target([&] {
      Buffer<float> power(judged.size() * FloatSpectra::together(length));
      FloatSpectra(rig.context).compute(step, 0, power.data());
      Moments shares;
      for (std::size_t k = 0; k < judged.size(); ++k) {
        shares.add((judged[k] - power[k]) / (error.most_true(power[k], 1) - power[k]));
      }
      expect_six_sigmas(on_target(fmt::format("length {}, share {}", length, share)), 1, shares);
    });
  }
}

// Nearly all the power is in one bin, whose error is therefore a share of itself.
TEST(FloatSpectra, BoundThePowerOfAPureTone) {
  constexpr int kLength = 1 << 20;
  constexpr int kBin = 37;
  WorkunitHeader header = small_header(synth::Motion::drifting, kLength, kLength);
  header.analysis.bsmooth_boxcar_length = header.analysis.bsmooth_chunk_size;
  add_rates(header, kLength, 1);
  std::vector<Sample> samples(kLength);
  synth::add_tone({header.sample_rate, header.sample_rate * (kBin + 0.1) / kLength, 0}, 1, samples);
  const Rig rig(header, samples, {});
  const PowerError error = PowerError::of_floats(rig.tables.rows(kLength).loudest);
  Buffer<float> power(kLength);
  for (std::uint32_t step = 0; step < rig.plan.schedule.steps.size(); ++step) {
    const double judged = judged_spectrum(rig.input, step, 0)[kBin];
    FloatSpectra(rig.context).compute(step, 0, power.data());
    EXPECT_LE(error.least_true(power[kBin], 1), judged);
    EXPECT_GE(error.most_true(power[kBin], 1), judged);
  }
}

}  // namespace
}  // namespace starsieve::cpu
