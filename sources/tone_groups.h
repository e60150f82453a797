// The tones of one result, gathered into sources and judged as a survey does it.
#pragma once

#include <deque>
#include <vector>

#include "engine/base/signal.h"
#include "engine/base/workunit_header.h"
#include "sources/grouping.h"

namespace starsieve::sources {

// Members are places in `signals`. An artefact is a group of its own. Throws InputError if there
// are tones, and they or the header make no sense.
std::vector<ToneGroup> group_tones(const WorkunitHeader& header, const std::deque<Signal>& signals);

}  // namespace starsieve::sources
