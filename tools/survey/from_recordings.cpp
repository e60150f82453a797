// Files are searched first, and read again at the end for the looks. A pipe cannot be, so it comes
// after them, when most is known of where to look.
#include <algorithm>

#include "sources/survey/tables.h"
#include "tools/survey/scan_search.h"
#include "tools/survey/second_pass.h"
#include "tools/survey/survey.h"

namespace starsieve::survey {
namespace {

std::optional<double> total_samples(const std::vector<Input>& inputs) {
  double total = 0;
  for (const Input& input : inputs) {
    if (!input.outline.samples) return std::nullopt;
    total += static_cast<double>(*input.outline.samples);
  }
  return total;
}

}  // namespace

Survey survey_recordings(std::vector<Input>& inputs, const Options& options, RunControl& control,
                         Console& console) {
  Survey survey;
  for (const Input& input : inputs) survey.scans.push_back(input.scan);
  make_names_distinct(survey.scans);
  Workers workers(options, control);
  Meter meter(console, total_samples(inputs));
  const auto catalogue = [&] { return make_catalogue(survey.scans, options.split.false_alarms); };
  const auto keep = [&](std::vector<Look>& looks) {
    std::ranges::move(looks, std::back_inserter(survey.looks));
  };

  for (const bool pipes : {false, true}) {
    for (std::int64_t scan = 0; scan < std::ssize(inputs); ++scan) {
      if (inputs[scan].is_pipe() != pipes) continue;
      std::vector<Look> looks;
      if (pipes) looks = plan_looks(catalogue(), survey.scans, scan, options.waterfalls);
      ScanSearch({options, workers, meter, console}, inputs[scan], scan, survey.scans[scan], looks)
          .run();
      keep(looks);
    }
  }

  const Catalogue found = catalogue();
  for (std::int64_t scan = 0; scan < std::ssize(inputs); ++scan) {
    if (inputs[scan].is_pipe()) continue;
    std::vector<Look> looks = plan_looks(found, survey.scans, scan, options.waterfalls);
    take_looks(looks, inputs[scan], survey.scans[scan], options, workers, console);
    keep(looks);
  }
  return survey;
}

}  // namespace starsieve::survey
