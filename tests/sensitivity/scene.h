// One production-sized workunit of the sensitivity suite: what goes into it, and where.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "engine/base/signal.h"
#include "engine/synth/headers.h"

namespace starsieve::sensitivity {

// Every scene takes the hardest rates, delays and periods. The later places add a hardship to that.
enum class Place : std::uint8_t {
  between_rates,
  between_bins,
  band_edge,      // for an autocorrelation, with a spike in the bins that cross the edge
  spectrum_edge,  // only in the first or last part of each spectrum, where taps fit worst
  beside_tone,
  uneven_noise,  // among dropouts and bursts
  short_delays,  // an autocorrelation that lasts through every rate
  slow_lags,     // the longest delays that are looked for at the rungs alone
  contest,       // below the threshold, where they compete for best
};

struct Scene {
  std::string screen = "cpu";
  std::string noise;  // a workunit whose samples are used; generated noise if empty
  std::uint64_t seed = 1;

  Kind kind = Kind::spike;
  synth::Motion motion = synth::Motion::drifting;
  int length = 0;  // the only one searched
  Place place = Place::between_rates;
  double tone = 0;   // beside_tone: its power in a bin, over the noise's
  double aside = 0;  // between_bins: the most from a signal to the middle of its bin, in bins
  int squeeze = 4;   // spectrum_edge: a signal fills one or two of this many parts
  // Times those of production, for spikes, pulses and triplets. Some places need signals that are
  // far stronger than they measure, and at full strength a screen would leave its shortcuts.
  double thresholds = 1;

  double rate = 0;  // Hz/s, from which the search goes outward on both sides of 0
  int steps = 0;    // on each side, in each round; 0 for as many as one waterfall can serve
  int rounds = 1;   // of a contest: each is a batch, and a little stronger than the last
  int count = 0;    // injections in each round
  int reach = 0;    // the judge also looks at each injection from this many steps either way
  // No two share a step, for a screen that looks again at the whole of a suspect one.
  bool alone = false;
};

// From words such as "length=4096". Throws std::invalid_argument.
Scene parse_scene(std::span<char* const> words);

}  // namespace starsieve::sensitivity
