#include "engine/screen/probes.h"

#include <algorithm>
#include <map>
#include <random>

namespace starsieve {
namespace {

// Folding one series may cost the judge about as much as computing it.
constexpr double kMostProbeAdditions = 5e6;

bool can_probe(const SearchPlan& plan, const Step& step, Kind kind) {
  const LengthPlan& shape = plan.of(step);
  return plan.seeks(step, kind) &&
         (kind != Kind::pulse ||
          shape.folds.additions * shape.segments.count <= kMostProbeAdditions);
}

}  // namespace

std::vector<RowId> choose_probes(const SearchPlan& plan, std::size_t first_step,
                                 std::size_t end_step) {
  const std::vector<Step>& steps = plan.schedule.steps;
  std::mt19937_64 random(first_step);
  std::vector<RowId> probes;
  for (const Kind kind :
       {Kind::spike, Kind::autocorr, Kind::pulse, Kind::gaussian, Kind::triplet}) {
    const auto shared = std::find_if(probes.begin(), probes.end(), [&](const RowId& probe) {
      return !is_found_in_spectra(probe.kind) && can_probe(plan, steps[probe.step], kind);
    });
    if (shared != probes.end()) {
      probes.push_back({shared->step, shared->row, kind});
      continue;
    }
    std::map<int, std::size_t> last_of_length;
    for (std::size_t step = first_step; step < end_step; ++step) {
      if (can_probe(plan, steps[step], kind)) last_of_length[steps[step].length] = step;
    }
    if (last_of_length.empty()) continue;
    const std::size_t step =
        std::next(last_of_length.begin(), static_cast<int>(random() % last_of_length.size()))
            ->second;
    const int first = LengthPlan::first_row(kind);
    const auto row = first + random() % (plan.of(steps[step]).end_row(kind) - first);
    probes.push_back({static_cast<std::uint32_t>(step), static_cast<std::uint32_t>(row), kind});
  }
  std::sort(probes.begin(), probes.end());
  return probes;
}

}  // namespace starsieve
