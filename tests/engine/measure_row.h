// What a sound screen would give as a row's estimate, by the judge's own finders.
#pragma once

#include <algorithm>

#include "engine/judge/finders.h"
#include "engine/judge/waterfall.h"

namespace starsieve {

inline double measure_row(StepFindings& findings, Waterfall& waterfall, Kind kind, int row) {
  if (kind == Kind::spike) return find_spikes(findings, row, waterfall.spectrum(row));
  if (kind == Kind::autocorr) {
    return find_autocorrs(findings, row,
                          waterfall.squared_cosine_transform(waterfall.spectrum(row)));
  }
  const std::span<const double> series = waterfall.series(row);
  if (kind == Kind::gaussian) {
    find_gaussians(findings, row, series);
    return gaussian_contrast(findings.shape.gaussian, series);
  }
  const Segments& segments = findings.shape.segments;
  double highest = kNoEstimate;
  for (int index = 0; index < segments.count; ++index) {
    const auto values = series.subspan(segments.start(index), segments.length);
    const Segment segment{row, segments.start(index), values, mean_of(values)};
    highest = std::max(highest, kind == Kind::triplet ? find_triplets(findings, segment)
                                                      : find_pulse(findings, segment, {}, {}));
  }
  return highest;
}

}  // namespace starsieve
