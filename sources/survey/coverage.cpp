#include "sources/survey/coverage.h"

#include <algorithm>
#include <array>

namespace starsieve::survey {
namespace {

constexpr double kRounding = 0.01;  // Hz or s, by which edges that are the same may differ
// A patch's neighbours were added just before it. Looking no further keeps adding cheap.
constexpr std::ptrdiff_t kRecentPatches = 256;

bool same_edge(double a, double b) { return std::abs(a - b) <= kRounding; }

bool make_rectangle(const Patch& a, const Patch& b) {
  if (a.cause != b.cause || a.share != b.share || a.snr != b.snr) return false;
  if (a.drift != 0 || b.drift != 0) return false;
  const bool bands_touch = a.low <= b.high + kRounding && b.low <= a.high + kRounding;
  const bool times_touch = a.first <= b.last + kRounding && b.first <= a.last + kRounding;
  return (bands_touch && same_edge(a.first, b.first) && same_edge(a.last, b.last)) ||
         (times_touch && same_edge(a.low, b.low) && same_edge(a.high, b.high));
}

}  // namespace

void add_patch(std::vector<Patch>& patches, Patch patch) {
  while (true) {
    const auto recent = patches.end() - std::min(std::ssize(patches), kRecentPatches);
    const auto joined = std::find_if(
        recent, patches.end(), [&](const Patch& other) { return make_rectangle(patch, other); });
    if (joined == patches.end()) return patches.push_back(patch);
    patch = outline_of(std::array{patch, *joined});
    patches.erase(joined);
  }
}

Patch outline_of(std::span<const Patch> patches) {
  Patch outline = patches.empty() ? Patch() : patches.front();
  for (const Patch& patch : patches) {
    outline.low = std::min(outline.low, patch.low);
    outline.high = std::max(outline.high, patch.high);
    outline.first = std::min(outline.first, patch.first);
    outline.last = std::max(outline.last, patch.last);
  }
  return outline;
}

double area_of(std::span<const Patch> patches) {
  double area = 0;
  for (const Patch& patch : patches) area += patch.area();
  return area;
}

double seconds_inside(const Line& line, double snr, std::span<const Patch> patches) {
  double seconds = 0;
  for (const Patch& patch : patches) {
    if (patch.snr > 0 && snr > patch.snr) continue;
    const double duration = patch.last - patch.first;
    const double from = line.freq_at(patch.first) + patch.drift * duration / 2;
    const double to = line.freq_at(patch.last) - patch.drift * duration / 2;
    const double low = std::min(from, to);
    const double high = std::max(from, to);
    const double shared = std::min(high, patch.high) - std::max(low, patch.low);
    if (shared >= 0) seconds += duration * patch.share * (high > low ? shared / (high - low) : 1);
  }
  return seconds;
}

}  // namespace starsieve::survey
