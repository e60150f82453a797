// The two ways to a survey's findings.
#pragma once

#include <string>
#include <vector>

#include "sources/survey/look.h"
#include "sources/survey/scan.h"
#include "tools/common/console.h"
#include "tools/survey/inputs.h"
#include "tools/survey/options.h"

namespace starsieve::survey {

struct Survey {
  std::vector<Scan> scans;
  std::vector<Look> looks;
  std::vector<std::string> problems;  // a message for each input that was left out
};

// The output folder has to exist. Throws Interrupted on a stop, with its progress saved.
Survey survey_recordings(std::vector<Input>& inputs, const Options& options, RunControl& control,
                         Console& console);

Survey survey_results(const Options& options, Console& console);

}  // namespace starsieve::survey
