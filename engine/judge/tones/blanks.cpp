#include "engine/judge/tones/blanks.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/base/rounding.h"
#include "engine/judge/tones/time_on.h"

namespace starsieve::tones {
namespace {

// The runs of shares above 0. Gaps are bridged, the short ones first, until the runs are few.
std::vector<IndexRange> runs_of(const std::vector<double>& shares) {
  constexpr std::size_t kMostRuns = 16;
  for (int gap = 0;; gap = 2 * gap + 1) {
    std::vector<IndexRange> runs;
    for (int index = 0; index < std::ssize(shares); ++index) {
      if (shares[index] == 0) continue;
      if (runs.empty() || index - runs.back().end > gap) runs.push_back({index, index});
      runs.back().end = index + 1;
    }
    if (runs.size() <= kMostRuns) return runs;
  }
}

double mean_in(const std::vector<double>& shares, IndexRange run) {
  return std::accumulate(shares.begin() + run.first, shares.begin() + run.end, 0.0) / run.size();
}

// The plane's bins that are the workunit's own, from the lowest frequency up.
IndexRange own_bins(const Describer& describer) {
  const double hertz = describer.plane.bin_hertz();
  const auto first = static_cast<int>(std::ceil(describer.plan.own_low / hertz));
  return {first, std::max(static_cast<int>(std::ceil(describer.plan.own_high / hertz)), first + 1)};
}

Signal rectangle(const Describer& describer, IndexRange rows, IndexRange bins, BlankCause cause,
                 double share) {
  const Plane& plane = describer.plane;
  const auto time_before = [&](int row) {
    return std::clamp((row - 0.5) * plane.row_seconds(), 0.0, plane.seconds);
  };
  const Line middle{(bins.first + bins.end - 1) * plane.bin_hertz() / 2, 0};
  Signal blank =
      describer.placed(Kind::blank, middle, {time_before(rows.first), time_before(rows.end)});
  blank.width = bins.size() * plane.bin_hertz();
  blank.share = f32(share);
  blank.cause = static_cast<std::int64_t>(cause);
  return blank;
}

}  // namespace

std::vector<Signal> blanks_of_bursts(const Describer& describer, const std::vector<bool>& blanked) {
  const Plane& plane = describer.plane;
  const IndexRange own = own_bins(describer);
  std::vector<double> counts(plane.rows());
  std::vector<IndexRange> extents(plane.rows(), {own.end, own.first});
  for (int row = 0; row < plane.rows(); ++row) {
    for (int bin = own.first; bin < own.end; ++bin) {
      if (!blanked[static_cast<std::size_t>(row) * plane.block + (bin & (plane.block - 1))])
        continue;
      ++counts[row];
      extents[row] = {std::min(extents[row].first, bin), bin + 1};
    }
  }
  std::vector<Signal> blanks;
  for (const IndexRange rows : runs_of(counts)) {
    IndexRange bins = extents[rows.first];
    for (int row = rows.first; row < rows.end; ++row) {
      bins = {std::min(bins.first, extents[row].first), std::max(bins.end, extents[row].end)};
    }
    blanks.push_back(
        rectangle(describer, rows, bins, BlankCause::burst, mean_in(counts, rows) / bins.size()));
  }
  return blanks;
}

std::vector<Signal> blanks_of_emptiness(const Describer& describer) {
  const Plane& plane = describer.plane;
  const IndexRange own = own_bins(describer);
  std::vector<double> of_rows(plane.rows());
  std::vector<double> of_bins(own.size());
  const double share = 1.0 / describer.plan.polarisations;
  for (const Plane::Polarisation& each : plane.polarisations) {
    for (int row = 0; row < plane.rows(); ++row)
      of_rows[row] += share * each.floor.is_empty_row(row);
    for (int bin = own.first; bin < own.end; ++bin) {
      of_bins[bin - own.first] += share * each.floor.is_empty_bin(bin & (plane.block - 1));
    }
  }
  std::vector<Signal> blanks;
  for (const IndexRange rows : runs_of(of_rows)) {
    blanks.push_back(rectangle(describer, rows, own, BlankCause::empty, mean_in(of_rows, rows)));
  }
  for (const IndexRange run : runs_of(of_bins)) {
    blanks.push_back(rectangle(describer, {0, plane.rows()},
                               {own.first + run.first, own.first + run.end}, BlankCause::empty,
                               mean_in(of_bins, run)));
  }
  return blanks;
}

Signal blank_of_track(const Describer& describer, const Piece& piece) {
  Signal blank = describer.placed(Kind::blank, piece.line, piece.on);
  blank.width = f32(2 * piece.half_width);
  blank.share = 1;
  blank.cause = static_cast<std::int64_t>(BlankCause::tone);
  return blank;
}

Signal blank_of_crowd(const Describer& describer, double snr) {
  Signal blank = rectangle(describer, {0, describer.plane.rows()}, own_bins(describer),
                           BlankCause::crowded, 1);
  blank.snr = f32(snr);
  return blank;
}

}  // namespace starsieve::tones
