// The coarse ceilings of one spectrum, rung by rung, for tests and benchmarks.
#pragma once

#include "engine/cpu/coarse_autocorrs.h"
#include "engine/cpu/coarse_spikes.h"
#include "engine/cpu/rung_spectra.h"
#include "tests/engine/cpu/rig.h"
#include "tests/engine/small_header.h"

namespace starsieve::cpu {

// One length without series, and 24 rates a rung.
inline WorkunitHeader ladder_header(int length, int spectra, int rungs) {
  WorkunitHeader header = small_header(synth::Motion::drifting, length * spectra, length);
  header.analysis.autocorr_fftlen = length;
  add_rates(header, length, 24 * rungs + 24);
  return header;
}

inline double rate_of_a_rung(const WorkunitHeader& header) {
  return SearchPlan(header).schedule.chirp_unit * 4 / header.analysis.chirp_resolution;
}

// The windows then hold every bin of a spectrum.
inline SurveyWants every_window(int length) { return {0, static_cast<std::size_t>(length)}; }

// A result is empty where 16 bits could not hold a spectrum.
class Rungs {
 public:
  Rungs(const Rig& rig, const RateRun& run, int t) : ladder(rig.plan, run), rig_(rig), t_(t) {}

  std::vector<float> spike_ceilings(std::int64_t rung, std::span<const std::uint32_t> steps) {
    const RungSurvey* seen =
        survey(rung, spikes_.aim_at(ladder.run().length, t_, ladder.quadratic_of(rung), steps));
    return seen != nullptr ? spikes_.ceilings(*seen) : std::vector<float>();
  }

  const RungLags& lags_at(std::int64_t rung) {
    RungLags& lags = lags_[rung & (kRateTaps - 1)];
    const int size = 2 * ladder.run().length;
    lags = {.planes = with_room(planes_, kRateTaps * size) + (rung & (kRateTaps - 1)) * size};
    if (RungSurvey* seen = survey(rung, {.ripple = true})) {
      autocorrs_.transform(*seen, ladder, rung, t_, lags);
    }
    return lags;
  }

  // For steps between `rung` and the next. After the first call, each has to be one rung higher.
  std::vector<float> autocorr_ceilings(std::int64_t rung, std::span<const std::uint32_t> steps) {
    std::array<const RungLags*, kRateTaps> around{};
    bool usable = true;
    for (int j = 0; j < kRateTaps; ++j) {
      const std::int64_t own = rung + j - (kRateTaps / 2 - 1);
      const RungLags& lags = lags_[own & (kRateTaps - 1)];
      if (j == kRateTaps - 1 || !lags.usable) lags_at(own);
      around[j] = &lags;
      usable = usable && lags.usable;
    }
    return usable ? autocorrs_.ceilings(around, ladder, t_, steps) : std::vector<float>();
  }

  // From sub-bands, and at first as far from their own rung as they reach.
  RungSurvey* survey(std::int64_t rung, const SurveyWants& wants) {
    return rungs_.survey(ladder, t_, rung, rung + 100, 1, wants);
  }

  const RateLadder ladder;

 private:
  const Rig& rig_;
  int t_;
  HalfBinSpectrum spectrum_{rig_.context};
  RungSpectra rungs_{rig_.context, spectrum_};
  CoarseSpikes spikes_{rig_.context};
  CoarseAutocorrs autocorrs_{rig_.context};
  Buffer<std::int16_t> planes_;
  std::array<RungLags, kRateTaps> lags_;
};

}  // namespace starsieve::cpu
