// Decides which steps of a batch share a waterfall, and lays out that work.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "cuda/kernels/sharing_kernels.h"
#include "cuda/plan/recheck.h"
#include "cuda/plan/sizing.h"
#include "engine/plan/search_input.h"
#include "engine/plan/shortcuts/coarse_rates.h"
#include "engine/plan/shortcuts/shift_taps.h"

namespace starsieve::gpu {

struct SharePlan {
  PassPlan pass;
  PassGroups groups = {};
  std::optional<int> checked_job;  // within the pass; it is transformed plainly as well
};

class SharingPlanner {
 public:
  // A pass has room for `most_steps` steps.
  SharingPlanner(const SearchInput& input, const Sizing& sizing, int most_steps);

  // Of interpolated powers, for each length that may share.
  const std::map<int, PowerError>& errors() const { return errors_; }
  // If there are any.
  const ShiftTaps& taps() const { return *taps_; }

  std::vector<SharePlan> plan(const Batch& batch, RoughWork& work) const;

 private:
  void add_steps(const Batch& batch, int length, bool folds, RoughWork& work,
                 std::vector<SharePlan>& shares) const;
  void add_group(const RateGroup& group, RoughWork& work, SharePlan& share) const;

  const SearchPlan& plan_;
  const Sizing& sizing_;
  int most_steps_;
  std::vector<RateRun> runs_;
  std::map<int, PowerError> errors_;
  std::optional<ShiftTaps> taps_;
};

}  // namespace starsieve::gpu
