// Screens a step from its own spectra in single precision. It assumes nothing about the data, and
// is the path for short lengths and for whatever a shortcut will not take.
#pragma once

#include "engine/cpu/float_spectra.h"
#include "engine/cpu/strip_screen.h"

namespace starsieve::cpu {

class DirectStep {
 public:
  DirectStep(const Context& context, FloatSpectra& spectra, StripScreen& strips)
      : context_(context), spectra_(spectra), strips_(strips) {}

  void screen(std::uint32_t step);

 private:
  void screen_series(std::uint32_t step, std::size_t stride);

  Context context_;
  FloatSpectra& spectra_;
  StripScreen& strips_;
  Buffer<float> power_;
  Buffer<std::uint16_t> strip_;
};

}  // namespace starsieve::cpu
