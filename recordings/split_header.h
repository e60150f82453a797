// The header of a workunit that is cut from a recording.
#pragma once

#include <cstdint>

#include "engine/base/workunit_header.h"
#include "recordings/read/recording.h"

namespace starsieve {

// Part of one channel.
struct Stretch {
  double frequency = 0;  // Hz, at its centre
  double rate = 0;       // Hz
  double time = 0;       // of its first sample; see iso_time.h
  double elapsed = 0;    // s, from the start of the recording
  std::int64_t samples = 0;
};

// Its time, band, pointing and the five finders' settings.
WorkunitHeader split_header(const Telescope& telescope, const Stretch& stretch);

}  // namespace starsieve
