// Candidate or interference, and why. docs/survey.md has the rules as a table.
#pragma once

#include <span>

#include "sources/survey/catalogue.h"

namespace starsieve::survey {

// Sets candidate, in_every_on and reason from the source's sightings and its drift.
void give_verdict(Source& source, std::span<const Scan> scans);

}  // namespace starsieve::survey
