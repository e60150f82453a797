// What the user tells the splitter.
#pragma once

#include <optional>
#include <string>

#include "engine/plan/tone_plan.h"
#include "formats/overrides.h"
#include "formats/workunit_writer.h"
#include "recordings/read/recording.h"

namespace starsieve {

struct Band {
  double low = 0;   // Hz
  double high = 0;  // Hz
};

struct SplitOptions {
  RecordingFlags flags;
  bool swap_iq = false;
  std::optional<Band> band;
  Telescope telescope;  // what is set here outranks the recording's
  std::string name;
  std::optional<int> bits;  // otherwise 8 for the five finders, and 16 for tones
  DataEncoding encoding = DataEncoding::binary;
  Overrides overrides;

  std::optional<Depth> depth;  // with one, the workunits ask for tones and for nothing else
  double max_drift = 20;       // Hz/s
  double false_alarms = 0.1;   // that noise may give in the whole recording
};

}  // namespace starsieve
