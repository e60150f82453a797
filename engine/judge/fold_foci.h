// The folds that a screen nominated, each apart. A series that holds a pulse holds its harmonics
// too, and the periods between those are thousands.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "engine/screen/screen.h"

namespace starsieve {

class FoldFoci {
 public:
  FoldFoci() = default;
  // Before those of one row are merged.
  explicit FoldFoci(std::span<const Candidate> candidates) {
    for (const Candidate& candidate : candidates) {
      if (candidate.id.kind == Kind::pulse) foci_[candidate.id].push_back(candidate.focus);
    }
  }

  // `id` is that of a candidate for pulses.
  std::vector<FoldFocus> in_segment(const RowId& id, int segment) const {
    std::vector<FoldFocus> foci;
    for (const FoldFocus& focus : foci_.at(id)) {
      if (focus.first_segment <= segment && segment <= focus.last_segment) foci.push_back(focus);
    }
    return foci;
  }

 private:
  std::map<RowId, std::vector<FoldFocus>> foci_;
};

}  // namespace starsieve
