// Reads a recording again, as far as the looks at its sources need it.
#pragma once

#include <span>

#include "sources/survey/look.h"
#include "tools/survey/inputs.h"
#include "tools/survey/workers.h"

namespace starsieve::survey {

void take_looks(std::span<Look> looks, const Input& input, const Scan& scan, const Options& options,
                Workers& workers, Console& console);

}  // namespace starsieve::survey
