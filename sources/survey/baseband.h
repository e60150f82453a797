// Narrow bands cut out of a workunit, which are cheap to look at closely.
#pragma once

#include <span>
#include <vector>

#include "engine/base/fft.h"
#include "engine/base/workunit_header.h"
#include "sources/survey/detection.h"

namespace starsieve::survey {

// One polarisation. As in a workunit, a tone f Hz above `centre` is exp(-2πi·f·t).
struct Baseband {
  // The power of two that is nearest to so many seconds of samples, and fits.
  int length_near(double seconds) const;
  int count() const { return static_cast<int>(std::lround(duration * rate)); }

  // Brings a tone on the line to 0 Hz, and makes that the centre.
  void follow(const Line& line);

  double start = 0;      // s
  double duration = 0;   // s; samples after that are padding
  double rate = 0;       // Hz
  double centre = 0;     // Hz
  SplitComplex samples;  // a power of two
};

struct Polarisation {
  Baseband band;
  double noise = 1;  // in 1 Hz
};

// One transform of the whole, from which any number of bands can be cut.
class BandCutter {
 public:
  // The transform has to outlive this, and to be long enough for the samples.
  BandCutter(Baseband whole, const Fft& fft);

  // At least `width` Hz around `centre`, with the amplitudes and the noise density unchanged.
  Baseband cut(double centre, double width) const;
  int samples_for(double width) const;

 private:
  Baseband spectrum_;
  const Fft& fft_;
};

enum class Window : std::uint8_t { hann, half_bins };

// The `bins` middle bins of the spectrum of `length` samples from `first`, lowest first, as power
// in 1 Hz. `half_bins` has no taper and bins half as wide.
std::vector<double> spectrum_of(const Baseband& band, int first, int length, int bins,
                                Window window, const Fft& fft);

// Power in 1 Hz near the centre. It is a median, which tones hardly move.
double noise_density(const Baseband& band, const Fft& fft);

}  // namespace starsieve::survey
