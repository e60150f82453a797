// Follows each transmitter across channels, stretches and recordings.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sources/survey/scan.h"

namespace starsieve::survey {

// What one transmitter left.
struct Trail {
  std::vector<Detection> detections;  // the best of each stretch that holds it, in order of time
  std::vector<DetectionId> repeats;   // the others: from a neighbouring channel, or fragments
};

struct Artefact {
  Detection detection;
  std::string cause;
};

struct Linked {
  std::vector<Trail> trails;
  std::vector<Artefact> artefacts;
};

// Every detection ends in one trail, or among the artefacts.
Linked link_detections(std::span<const Scan> scans);

}  // namespace starsieve::survey
