// Waterfalls around a source, small enough to go into the page.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/plan/search_input.h"
#include "sources/grouping.h"
#include "sources/hit.h"
#include "sources/survey/look.h"

namespace starsieve::sources {

// Frequency rises along a row, and time from one row to the next.
struct Picture {
  int columns = 0;
  int rows = 0;
  int fft_len = 0;
  double rate = 0;        // Hz/s, that was taken out
  double centre = 0;      // Hz, of column columns / 2 at the time of the source's leader
  double start_time = 0;  // s from the start of the recording
  double end_time = 0;
  double top = 0;                    // the power of level 255, in units of the noise
  std::vector<std::uint8_t> levels;  // a power law, from 0 at no power
};

// With the source's drift taken out, so that it stands upright in the middle.
Picture dechirped_picture(const SearchInput& input, const Group& group, const Hit& leader);

// As it was recorded, and wide enough to show the drift.
Picture recorded_picture(const SearchInput& input, const Group& group, const Hit& leader);

// The survey's waterfall of a whole workunit.
Picture picture_of(const survey::Waterfall& waterfall, double sample_rate);

}  // namespace starsieve::sources
