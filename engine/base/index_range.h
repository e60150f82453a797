#pragma once

namespace starsieve {

// From `first` to before `end`.
struct IndexRange {
  int size() const { return end - first; }

  int first = 0;
  int end = 0;
};

}  // namespace starsieve
