// What the CPU screen prepares once, and all its threads then read.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>

#include "engine/cpu/kernels/bell_fit.h"
#include "engine/cpu/kernels/dechirp.h"
#include "engine/cpu/kernels/fft_plan.h"
#include "engine/cpu/kernels/sub_bands.h"
#include "engine/cpu/waterfall_taps.h"
#include "engine/plan/search_input.h"
#include "engine/plan/shortcuts/rate_taps.h"

namespace starsieve::cpu {

// Made by the first thread that needs it: a search uses few of the tables that it might.
template <typename T>
class Lazy {
 public:
  template <typename... Arguments>
  const T& get(const Arguments&... arguments) const {
    std::call_once(made_, [&] { value_.emplace(arguments...); });
    return *value_;
  }

 private:
  mutable std::once_flag made_;
  mutable std::optional<T> value_;
};

// By the log2 of a length.
template <typename T>
class ByLength {
 public:
  T& operator[](int length) { return items_[__builtin_ctz(length)]; }
  const T& operator[](int length) const { return items_[__builtin_ctz(length)]; }

 private:
  std::array<T, 32> items_{};
};

// By Parseval's theorem these do not depend on the chirp rate.
struct RowPowers {
  std::vector<float> mean;        // of each spectrum
  std::vector<float> unevenness;  // of each, from Loudness; none at lengths too short for taps
  float loudest = 0;
  float usual = 0;
  float loudest_part = 0;    // of any spectrum, over `usual`; 0 at lengths too short for taps
  std::vector<bool> silent;  // of each segment: whether all its samples are 0
};

struct CosineTables {
  explicit CosineTables(int length);

  FourStepFft<float> fft;
  std::array<std::vector<float>, 4> twiddles;  // of the even and the odd samples' transform: re, im
};

struct LagTables {
  explicit LagTables(int length);

  HalfBinFft transform;
  std::array<Buffer<std::int16_t>, 2> twiddles;  // by parity
  RateTaps taps;
};

class Tables {
 public:
  explicit Tables(const SearchInput& input);

  // From that sample on, dechirped as the search does.
  Chirped samples(int first, std::uint64_t quadratic) const {
    return {&re_[first], &im_[first], first, quadratic, 0};
  }

  const RowPowers& rows(int length) const { return rows_[length]; }
  const ColumnFft<float>& short_fft(int length) const { return short_ffts_[length].get(length); }
  const FourStepFft<float>& fft(int length) const {
    return ffts_[length].get(square_layout(length));
  }
  const CosineTables& cosine(int length) const { return cosine_.get(length); }
  const HalfBinFft& half_bins(int length) const {
    return half_bins_[length].get(square_layout(length));
  }
  const LagTables& lags(int length) const { return lags_.get(length); }
  const BellTables& bells(int length) const {
    return bells_[length].get(plan.of_length(length).gaussian);
  }
  const WaterfallTaps& waterfall_taps() const { return waterfall_taps_.get(); }
  const SubBandPlan& sub_bands() const { return sub_bands_.get(); }
  const ShiftTaps& spike_taps() const { return spike_taps_.get(kSpikeTaps); }

  const SearchPlan& plan;

 private:
  Buffer<float> re_;
  Buffer<float> im_;
  ByLength<RowPowers> rows_;
  ByLength<Lazy<ColumnFft<float>>> short_ffts_;
  ByLength<Lazy<FourStepFft<float>>> ffts_;
  ByLength<Lazy<HalfBinFft>> half_bins_;
  ByLength<Lazy<BellTables>> bells_;
  Lazy<CosineTables> cosine_;  // a search has one length for autocorrelations
  Lazy<LagTables> lags_;
  Lazy<WaterfallTaps> waterfall_taps_;
  Lazy<SubBandPlan> sub_bands_;
  Lazy<ShiftTaps> spike_taps_;
};

}  // namespace starsieve::cpu
