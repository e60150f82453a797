// Finds the detections that lie beside a given one, without looking at the rest.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "sources/hit.h"

namespace starsieve::sources {

class Neighbours {
 public:
  // Holds the detections of `all` whose indices are `chosen`.
  Neighbours(std::span<const Hit> all, std::span<const std::uint32_t> chosen, double duration);

  // Those of a similar FFT length that overlap it in time, within a few bins of its line.
  std::vector<std::uint32_t> of(const Hit& hit) const;

 private:
  struct Entry {
    double slot;  // in time; a whole number
    double freq;
    double time;
    std::uint32_t index;

    bool operator<(const Entry& other) const {
      return slot != other.slot ? slot < other.slot : freq < other.freq;
    }
  };
  // One kind at one length. A slot is at least as long as any detection in it.
  struct Shelf {
    double slot_time = 0;
    std::vector<Entry> entries;  // sorted
  };

  std::map<std::pair<double, Kind>, Shelf> shelves_;  // by bin width
};

}  // namespace starsieve::sources
