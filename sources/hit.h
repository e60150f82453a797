// A signal reduced to where it lies in time and frequency, and how far it extends.
#pragma once

#include <cstdint>

#include "engine/base/signal.h"
#include "sources/observation.h"

namespace starsieve::sources {

struct Hit {
  Hit(const Signal& signal, const Observation& observation);

  Kind kind;
  double time;      // s from the start of the recording, at its middle
  double span;      // s
  double freq;      // Hz, at `time`
  double rate;      // Hz/s
  double bin;       // Hz, which is also 1 / the seconds in one spectrum
  double power;     // of one value of its series at the peak, in units of the noise
  double terms;     // how many such values it rests on
  double repeat;    // s: the period, or an autocorrelation's delay; 0 for the rest
  double width;     // Hz, of the strip that a tone wanders in
  double strength;  // see strength.h
};

}  // namespace starsieve::sources
