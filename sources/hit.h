// A signal reduced to where it lies in time and frequency, and how far it extends.
#pragma once

#include <cstdint>

#include "client/data/signal.h"
#include "tools/report/recording.h"

namespace starsieve::report {

struct Detection {
  Detection(const Signal& signal, const Recording& recording);

  Kind kind;
  double time;      // s from the start of the recording, at its middle
  double span;      // s
  double freq;      // Hz, at `time`
  double rate;      // Hz/s
  double bin;       // Hz, which is also 1 / the seconds in one spectrum
  double power;     // of one value of its series at the peak, in units of the noise
  double terms;     // how many such values it rests on
  double repeat;    // s: the period, or an autocorrelation's delay; 0 for the rest
  double strength;  // see strength.h
};

}  // namespace starsieve::report
