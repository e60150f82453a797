// What the user tells the splitter.
#pragma once

#include <optional>
#include <string>

#include "formats/overrides.h"
#include "formats/workunit_writer.h"
#include "recordings/recording.h"

namespace starsieve {

struct Band {
  double low = 0;   // Hz
  double high = 0;  // Hz
};

struct Telescope {
  std::string name;
  double ra = 0;          // hours, at the start of the recording
  double dec = 0;         // degrees
  double beam_width = 1;  // degrees
  bool drift_scan = false;
};

struct SplitOptions {
  std::string recording;
  std::string output;
  RecordingFlags flags;
  bool swap_iq = false;
  std::optional<Band> band;
  Telescope telescope;
  std::string name;
  int bits = 8;
  DataEncoding encoding = DataEncoding::binary;
  Overrides overrides;
};

}  // namespace starsieve
