#include "validator/loaded_result.h"

#include <fmt/core.h>

#include "formats/text.h"
#include "validator/plausibility.h"

namespace starsieve {

LoadedResult::LoadedResult() {
  for (std::size_t i = 0; i < groups.size(); ++i) {
    groups[i].kind = kAllKinds[i % kAllKinds.size()];
    groups[i].best = i >= kAllKinds.size();
  }
}

void LoadedResult::add(const Signal& signal, bool best) {
  SignalGroup& group =
      groups[static_cast<std::size_t>(signal.kind) + (best ? kAllKinds.size() : 0)];
  group.points.push_back(point_of(signal));
  group.origins.push_back(
      {static_cast<std::uint32_t>(++count), threshold_margin(signal, info.header.analysis)});
}

LoadedResult load_result(const std::string& path, Rules rules) {
  LoadedResult result;
  result.path = printable(path);
  const auto on_signal = [&](const Signal& signal, bool best) {
    try {
      if (rules == Rules::strict) check_possible(signal, result.info.header);
    } catch (const InputError& error) {
      throw InputError(fmt::format("signal {} ({}{}): {}", result.count + 1, best ? "best_" : "",
                                   name_of(signal.kind), error.what()));
    }
    result.add(signal, best);
  };
  result.info = read_result(path, {[&](const ResultInfo& info) { result.info = info; }, on_signal},
                            rules == Rules::strict ? Strictness::strict : Strictness::lax);
  if (result.info.blank_best_gaussian) {
    Signal blank;
    blank.kind = Kind::gaussian;
    result.add(blank, true);
  }
  return result;
}

}  // namespace starsieve
