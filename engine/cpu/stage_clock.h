// Where one thread's time goes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "engine/base/stopwatch.h"

namespace starsieve::cpu {

enum class Stage : std::uint8_t {
  idle,
  float_spectra,
  half_bin_spectra,
  interpolation,
  series_gates,
  folding,
  series_checks,
  coarse_spikes,
  lag_transforms,
  coarse_autocorrs,
  spectrum_checks,
  comb_folds,
  sparse_folds,
  gaussian_checks,  // of the series that the gate let through
  safe_path,        // a shortcut was left, because the data were not like noise
};

inline constexpr Stage kFirstUntimed = Stage::comb_folds;  // the rest are only counted

inline constexpr std::array<std::string_view, 15> kStageNames = {"idle",
                                                                 "float spectra",
                                                                 "half-bin spectra",
                                                                 "interpolation",
                                                                 "series gates",
                                                                 "folding",
                                                                 "series checks",
                                                                 "coarse spikes",
                                                                 "lag transforms",
                                                                 "coarse autocorrelations",
                                                                 "spectrum checks",
                                                                 "comb folds",
                                                                 "sparse folds",
                                                                 "gaussian checks",
                                                                 "safe path"};

class StageClock {
 public:
  // Time counts toward the innermost scope alone.
  class Scope {
   public:
    Scope(StageClock& clock, Stage stage) : clock_(clock), outer_(clock.switch_to(stage)) {
      clock.count(stage);
    }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { clock_.switch_to(outer_); }

   private:
    StageClock& clock_;
    Stage outer_;
  };

  void count(Stage stage) { ++uses[static_cast<std::size_t>(stage)]; }

  std::array<double, kStageNames.size()> seconds{};
  std::array<std::uint64_t, kStageNames.size()> uses{};

 private:
  Stage switch_to(Stage stage) {
    if (stage != current_) seconds[static_cast<std::size_t>(current_)] += watch_.lap();
    const Stage previous = current_;
    current_ = stage;
    return previous;
  }

  Stage current_ = Stage::idle;
  Stopwatch watch_;
};

}  // namespace starsieve::cpu
