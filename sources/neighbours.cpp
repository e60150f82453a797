#include "sources/neighbours.h"

#include <algorithm>
#include <cmath>

namespace starsieve::sources {
namespace {

constexpr double kMostSlots = 512;
constexpr double kLengthRatio = 4;
constexpr double kReachBins = 4;

}  // namespace

Neighbours::Neighbours(std::span<const Hit> all, std::span<const std::uint32_t> chosen,
                       double duration) {
  for (const std::uint32_t index : chosen) {
    Shelf& shelf = shelves_[{all[index].bin, all[index].kind}];
    shelf.slot_time = std::max({shelf.slot_time, all[index].span, duration / kMostSlots});
    shelf.entries.push_back({0, all[index].freq, all[index].time, index});
  }
  for (auto& [key, shelf] : shelves_) {
    for (Entry& entry : shelf.entries) entry.slot = std::floor(entry.time / shelf.slot_time);
    std::sort(shelf.entries.begin(), shelf.entries.end());
  }
}

std::vector<std::uint32_t> Neighbours::of(const Hit& hit) const {
  std::vector<std::uint32_t> found;
  const auto end = shelves_.upper_bound({hit.bin * kLengthRatio, kKinds.back()});
  for (auto at = shelves_.lower_bound({hit.bin / kLengthRatio, kKinds.front()}); at != end; ++at) {
    const auto& [slot_time, entries] = at->second;
    const double near = kReachBins * std::max(hit.bin, at->first.first);
    const double reach = near + std::abs(hit.rate) * slot_time / 2;
    const double overlap = (hit.span + slot_time) / 2;
    const double first = std::floor((hit.time - overlap) / slot_time);
    const double last = std::floor((hit.time + overlap) / slot_time);
    for (int step = 0; step <= std::min(last - first, kMostSlots + 2); ++step) {
      const double slot = first + step;
      const double freq = hit.freq + hit.rate * ((slot + 0.5) * slot_time - hit.time);
      auto entry =
          std::lower_bound(entries.begin(), entries.end(), Entry{slot, freq - reach, 0, 0});
      for (; entry != entries.end() && entry->slot == slot && entry->freq <= freq + reach;
           ++entry) {
        const double later = entry->time - hit.time;
        const double gap = entry->freq - hit.freq - hit.rate * later;
        if (std::abs(gap) <= near && std::abs(later) <= overlap) found.push_back(entry->index);
      }
    }
  }
  return found;
}

}  // namespace starsieve::sources
