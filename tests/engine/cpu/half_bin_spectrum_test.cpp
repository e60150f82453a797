#include "engine/cpu/half_bin_spectrum.h"

#include <optional>

#include "engine/synth/tone.h"
#include "tests/engine/cpu/fixed_point.h"
#include "tests/engine/cpu/rig.h"
#include "tests/engine/cpu/targets.h"
#include "tests/engine/small_header.h"

namespace starsieve::cpu {
namespace {

// Noise of power 1, with something added to it.
class HalfBinTrial {
 public:
  explicit HalfBinTrial(int spectrum_length)
      : length(spectrum_length), noise_(synth::make_noise(length, 1)), fft_(2 * length) {}

  std::vector<Sample> with_tone(double power, double bin) const {
    std::vector<Sample> samples = noise_;
    synth::add_tone({1.0 * length, bin, 0}, std::sqrt(power / length), samples);
    return samples;
  }

  // So spaced that they meet in the first butterfly.
  std::vector<Sample> with_impulses(int count, Sample each) const {
    std::vector<Sample> samples = noise_;
    for (int i = 0; i < count; ++i) samples[i * length / count + (count == 1 ? 37 : 0)] = each;
    return samples;
  }

  // Either the samples are refused, or every half bin is right. Returns how many targets took them.
  int check(const std::vector<Sample>& samples) {
    std::vector<float> re(length);
    std::vector<float> im(length);
    for (int n = 0; n < length; ++n) {
      re[n] = samples[n].real();
      im[n] = samples[n].imag();
    }
    std::optional<SplitComplex> truth;
    int taken = 0;
    on_each_target([&] {
      if (!spectrum_.compute({re.data(), im.data()}, length, length, nullptr)) return;
      ++taken;
      if (!truth) truth = padded_transform(re, im);
      compare_with(*truth);
    });
    return taken;
  }

  const int length;
  Moments rms_errors;  // of each spectrum taken, as shares of the error that the taps claim
  Moments worst_errors;

 private:
  SplitComplex padded_transform(const std::vector<float>& re, const std::vector<float>& im) const {
    SplitComplex padded(2 * length);
    std::copy(re.begin(), re.end(), padded.re.begin());
    std::copy(im.begin(), im.end(), padded.im.begin());
    fft_.transform(padded.re.data(), padded.im.data(), 2 * length);
    return padded;
  }

  void compare_with(const SplitComplex& truth) {
    const double unit = std::sqrt(32768.0 * kPowerUnit / length);
    double energy = 0;
    double squares = 0;
    double worst = 0;
    for (int k = 0; k < 2 * length; ++k) {
      const std::int16_t* bin = &spectrum_.bins[k % 2][spectrum_.layout.offset_of(k / 2)];
      const int at = fft_.place(k, 2 * length);
      const double re = unit * truth.re[at];
      const double im = unit * truth.im[at];
      const double square = (bin[0] - re) * (bin[0] - re) + (bin[kBlock] - im) * (bin[kBlock] - im);
      energy += re * re + im * im;
      squares += square;
      if (square > worst) worst = square;
    }
    const auto mean = static_cast<float>(energy / (2 * length) / 32768);
    const double claimed =
        std::sqrt(32768) *
        PowerError::of_taps(kWaterfallTaps.error, mean, spectrum_.peak).amplitude;
    rms_errors.add(std::sqrt(squares / (2 * length)) / claimed);
    worst_errors.add(std::sqrt(worst) / claimed);
    // A power's margin allows an amplitude to be kSigmas / √2 off. Half of that is for the taps.
    EXPECT_LT(std::sqrt(worst) / claimed, kSigmas / std::sqrt(2) / 2);
  }

  std::vector<Sample> noise_;
  Fft fft_;
  Rig rig_{small_header(synth::Motion::drifting, 1024, 256), {}};
  HalfBinSpectrum spectrum_{rig_.context};
};

void record_errors(const HalfBinTrial& trial) {
  testing::Test::RecordProperty(
      fmt::format("length {}", trial.length),
      fmt::format("{} taken: rms up to {:.3g}, worst {:.3g}", trial.rms_errors.count(),
                  trial.rms_errors.worst(), trial.worst_errors.worst()));
}

TEST(HalfBinSpectrum, HoldsNoiseAndASignalAtTheThreshold) {
  for (const int length : {256, 4096, 131072}) {
    HalfBinTrial trial(length);
    EXPECT_EQ(trial.check(trial.with_tone(24, 100.5)), std::ssize(simd_targets()));
    record_errors(trial);
  }
}

TEST(HalfBinSpectrum, HoldsADropout) {
  constexpr int kLength = 4096;
  const Rig rig(small_header(synth::Motion::drifting, 2 * kLength, kLength), {});
  HalfBinSpectrum spectrum(rig.context);
  on_each_target([&] {
    for (float share = 1e-4F; share < 1; share *= 1.5F) {
      const float usual = rig.tables.rows(kLength).usual / share;
      EXPECT_TRUE(spectrum.compute(rig.tables.samples(0, 0), kLength, usual, nullptr)) << share;
    }
  });
}

// A part outgrows 16 bits at 128 means, and if it wraps round it comes back to 0 at four times
// that.
TEST(HalfBinSpectrum, RefusesStrongTones) {
  for (const int length : {256, 8192}) {
    HalfBinTrial trial(length);
    for (const double power : {90.0, 128.0, 300.0, 512.0, 1024.0, 2048.0, 4096.0, 1e6}) {
      for (const double bin : {0.0, 100.0, 77.25, length - 0.5}) {
        EXPECT_EQ(trial.check(trial.with_tone(power, bin)), 0) << power << " in bin " << bin;
      }
    }
  }
}

// A sample, or the sum of those in a butterfly, outgrows 16 bits at 22.6 times the rms. If it wraps
// round just there, it keeps its energy.
TEST(HalfBinSpectrum, RefusesImpulsesOrStaysWithinItsMargin) {
  for (const int length : {1024, 2048, 32768}) {
    HalfBinTrial trial(length);
    for (const float size : {15.F, 20.F, 22.5F, 22.65F, 22.8F, 23.2F, 24.F, 28.F, 32.1F, 40.F}) {
      for (const int count : {1, 2, 4}) {
        SCOPED_TRACE(fmt::format("length {}: {} impulses that add up to {}", length, count, size));
        trial.check(trial.with_impulses(count, size / static_cast<float>(count)));
        if (length > 2048) continue;
        trial.check(trial.with_impulses(count, std::polar(size / static_cast<float>(count), 2.4F)));
        trial.check(trial.with_impulses(count, {0, -size}));
      }
    }
    EXPECT_GT(trial.rms_errors.count(), 0);
    record_errors(trial);
  }
}

}  // namespace
}  // namespace starsieve::cpu
