// From a workunit's header and signals to what a scan keeps of them.
#pragma once

#include <span>

#include "engine/base/signal.h"
#include "engine/base/workunit_header.h"
#include "sources/survey/scan.h"

namespace starsieve::survey {

// Seconds of UTC since 1970. Without the recording's place in the header, its own start.
double recording_start(const WorkunitHeader& header);

// When the workunit starts, by the scan's clock, which is finer than a header's date.
double stretch_start(const Scan& scan, const WorkunitHeader& header);

// The band and the time that the workunit answers for.
Patch patch_of(const Scan& scan, const WorkunitHeader& header);

// Adds the workunit to `scan`, which is the `number`-th, with its tones and blanks. Throws
// InputError if the header or a tone makes no sense.
void add_findings(Scan& scan, std::int64_t number, const WorkunitHeader& header,
                  std::span<const Signal> signals);

// What stands for the search of a workunit that holds only zeros.
Signal blank_for_silence(const WorkunitHeader& header);

}  // namespace starsieve::survey
