// What no search can have produced. The bounds are wide: a value that is merely wrong is left for
// the comparison to find and explain.
#pragma once

#include <string>
#include <vector>

#include "engine/base/signal.h"
#include "formats/result_reader.h"

namespace starsieve {

// Throws InputError, naming the field. Bounds that `header` has no figures for are left out.
void check_possible(const Signal& signal, const WorkunitHeader& header);

// Throws InputError if a server would refuse the result's setiathome_version.
void check_version(const ResultInfo& result);

// Why two results cannot be of one workunit; empty if they can.
std::string workunit_difference(const ResultInfo& a, const ResultInfo& b);

// "spike_thresh is 24 and 22" for each setting that differs, as after --set.
std::vector<std::string> setting_differences(const ResultInfo& a, const ResultInfo& b);

}  // namespace starsieve
