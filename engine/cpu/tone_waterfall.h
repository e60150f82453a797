// The powers at every half bin of every spectrum, for one rate of the tone finder, in 16 bits.
#pragma once

#include <array>
#include <optional>

#include "engine/base/run_control.h"
#include "engine/cpu/kernels/dechirp.h"
#include "engine/cpu/kernels/fft_plan.h"
#include "engine/cpu/kernels/tone_tree.h"
#include "engine/screen/tone_screen.h"

namespace starsieve::cpu {

// What all threads share.
struct ToneTables {
  explicit ToneTables(const ToneInput& input);

  const TonePlan& plan;
  Buffer<float> re;
  Buffer<float> im;
  FourStepFft<std::int16_t> fft;
  Buffer<std::int16_t> half_bin;
  int unit;  // the mean of a power of noise: as high as leaves room for a sum well over the
             // threshold
};

class ToneWaterfall {
 public:
  // From the rate's first start on. It holds until the next call.
  ToneRows compute(const ToneTables& tables, int rate, const RunControl& control);

 private:
  bool add_in_16_bits(const ToneTables& tables, const Chirped& samples, const PowerRow& row);
  void add_in_floats(const ToneTables& tables, Chirped samples, const PowerRow& row);

  Buffer<std::uint16_t> powers_;
  Buffer<std::int16_t> dechirped_;
  std::array<Buffer<std::int16_t>, 2> halves_;
  Buffer<std::int16_t> scratch_;
  std::optional<FourStepFft<float>> float_fft_;
};

}  // namespace starsieve::cpu
