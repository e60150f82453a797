// Tones that are no source of their own: what the receiver or the splitter made, and sidebands.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sources/survey/detection.h"

namespace starsieve::survey {

// For each detection of one stretch: what made it, or nothing if it is real.
std::vector<std::string> find_artefacts(std::span<const Detection> stretch);

}  // namespace starsieve::survey
