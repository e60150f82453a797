#include "validator/explanation.h"

#include <algorithm>

#include "validator/plausibility.h"

namespace starsieve {

Explanation explain(const PairReport& report, const Unmatched& unmatched) {
  Explanation explanation{report.results[unmatched.side]->groups[unmatched.group],
                          report.results[1 - unmatched.side]->groups[unmatched.group],
                          {}};
  if (!unmatched.nearest) return explanation;
  const Point& point = explanation.group.points[unmatched.signal];
  const Point& nearest = explanation.other_group.points[*unmatched.nearest];
  const std::span<const Criterion> criteria = criteria_of(explanation.group.kind);
  std::vector<FailedField>& failed = explanation.failed;
  for (std::size_t i = 0; i < criteria.size(); ++i) {
    const double share = criteria[i].share(point[i], nearest[i]);
    if (!criteria[i].fails(point[i], nearest[i]) || !criteria[i].binds(report.rules)) continue;
    const bool exact = criteria[i].scale == Criterion::Scale::exact;
    const auto place = std::find_if(failed.begin(), failed.end(),
                                    [&](const FailedField& field) { return field.share < share; });
    failed.insert(place, {criteria[i].name, point[i], nearest[i], exact ? 0 : share});
  }
  return explanation;
}

std::vector<std::string> notes_on(const PairReport& report) {
  std::vector<std::string> notes;
  for (const std::size_t side : {0, 1}) {
    const LoadedResult& result = *report.results[side];
    const std::string label = side == 0 ? "A" : "B";
    if (result.found_nothing() && report.rules == Rules::strict) {
      notes.push_back(label + " holds no signals, and an empty result confirms nothing");
    }
    try {
      check_version(result.info);
    } catch (const InputError& error) {
      notes.push_back("a server would refuse " + label + ": " + error.what());
    }
  }
  for (const std::string& difference :
       setting_differences(report.results[0]->info, report.results[1]->info)) {
    notes.push_back("the settings are not the same: " + difference);
  }
  return notes;
}

}  // namespace starsieve
