// A triplet is three evenly spaced high values in a segment, with a dip between each two.
#include <algorithm>

#include "engine/base/rounding.h"
#include "engine/judge/finders.h"

namespace starsieve {
namespace {

void report_triplet(StepFindings& findings, const Segment& segment, int first, int last,
                    double top) {
  Signal signal =
      findings.signal_at(Kind::triplet, segment.bin, segment.start + (first + last) / 2.0);
  const float score = to_single(top / segment.mean);
  signal.peak_power = score;
  signal.mean_power = f32(segment.mean);
  signal.period = f32((last - first) / 2.0 * findings.spectrum_seconds);
  findings.add(segment.bin, std::move(signal), score, true);
}

}  // namespace

double find_triplets(StepFindings& findings, const Segment& segment) {
  const std::span<const double> v = segment.values;
  const int length = static_cast<int>(v.size());
  const double bar = findings.settings.triplet_thresh * segment.mean;
  const double highest = max_of(v);
  if (highest < bar) return highest / segment.mean;

  std::vector<int> highs;
  for (int i = 0; i < length; ++i) {
    if (v[i] >= bar) highs.push_back(i);
  }
  std::vector<int> next_low(length, length);  // the first position after each that is not high
  for (int i = length - 2; i >= 0; --i) next_low[i] = v[i + 1] < bar ? i + 1 : next_low[i + 1];

  for (auto a = highs.begin(); a != highs.end() && !findings.overflowed(); ++a) {
    for (auto b = a + 1; b != highs.end(); ++b) {
      const int middle = (*a + *b) / 2;
      if (next_low[*a] >= middle || next_low[middle] >= *b) continue;
      double top = std::max(v[*a], v[*b]);
      for (int i = middle; i <= (*a + *b + 1) / 2; ++i) {
        if (v[i] < bar) continue;
        top = std::max(top, v[i]);
        report_triplet(findings, segment, *a, *b, top);
      }
    }
  }
  return highest / segment.mean;
}

}  // namespace starsieve
