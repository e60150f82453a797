#include "engine/judge/step_judge.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/judge/finders.h"
#include "engine/plan/margins.h"

namespace starsieve {
namespace {

// Ten times what single precision may cost, so that a sound device never fails.
constexpr double kEstimateTolerance = 10 * kFloatMargin;

struct AskedRow {
  int row;
  PerKind<const Candidate*> asked;
};

std::vector<AskedRow> rows_asked_for(std::span<const Candidate> candidates, const LengthPlan& shape,
                                     Kind like) {
  const auto is_alike = [&](const Candidate& candidate) {
    return is_found_in_spectra(candidate.id.kind) == is_found_in_spectra(like);
  };
  PerKind<const Candidate*> everywhere{};
  for (const Candidate& candidate : candidates) {
    if (is_alike(candidate) && candidate.id.row == kEveryRow) {
      everywhere[candidate.id.kind] = &candidate;
    }
  }
  const bool all_rows = everywhere != PerKind<const Candidate*>{};
  const int first = LengthPlan::first_row(like);
  std::vector<AskedRow> rows;
  for (int row = first; all_rows && row < shape.end_row(like); ++row) {
    rows.push_back({row, everywhere});
  }
  for (const Candidate& candidate : candidates) {
    if (!is_alike(candidate) || everywhere[candidate.id.kind]) continue;
    const int row = static_cast<int>(candidate.id.row);
    if (!all_rows && (rows.empty() || rows.back().row != row)) rows.push_back({row, {}});
    (all_rows ? rows[row - first] : rows.back()).asked[candidate.id.kind] = &candidate;
  }
  return rows;
}

// Whether a screen may take any mean that it divides by for faint. Such a mean spans at least this
// many neighbouring values.
bool has_faint_stretch(std::span<const double> row, std::size_t stretch, double usual_power) {
  stretch = std::clamp<std::size_t>(stretch, 1, row.size());
  for (std::size_t start = 0; start + stretch <= row.size(); start += stretch) {
    if (mean_of(row.subspan(start, stretch)) <= 10 * kFaintShare * usual_power) return true;
  }
  return false;
}

}  // namespace

void StepJudge::judge(std::span<const Candidate> candidates, const FoldFoci& foci,
                      StepFindings& findings) {
  foci_ = &foci;
  judge_rows(candidates, findings);
}

void StepJudge::probe(std::span<const Candidate> probes, StepFindings& findings) {
  foci_ = nullptr;
  judge_rows(probes, findings);
}

void StepJudge::judge_rows(std::span<const Candidate> candidates, StepFindings& findings) {
  const std::vector<AskedRow> spectra = rows_asked_for(candidates, findings.shape, Kind::spike);
  const std::vector<AskedRow> series = rows_asked_for(candidates, findings.shape, Kind::pulse);
  std::vector<int> bins(series.size());
  std::transform(series.begin(), series.end(), bins.begin(), [](const auto& s) { return s.row; });
  waterfall_.start_step(findings.step, bins, spectra.size());
  if (probing()) waterfall_.allow_rough_series();

  // In the order of the result, so that all that an overflow cuts off comes later.
  const auto judge_each = [&](const std::vector<AskedRow>& rows, auto judge_row) {
    for (const AskedRow& row : rows) {
      if (findings.overflowed() && !probing()) return;
      control_.pass();
      (this->*judge_row)(row.row, row.asked, findings);
    }
  };
  judge_each(spectra, &StepJudge::judge_spectrum);
  judge_each(series, &StepJudge::judge_gaussians);
  judge_each(series, &StepJudge::judge_segments);
}

void StepJudge::judge_spectrum(int t, const Asked& asked, StepFindings& findings) {
  const std::span<const double> spectrum = waterfall_.spectrum(t);
  if (const Candidate* candidate = asked[Kind::spike]) {
    check(*candidate, find_spikes(findings, t, spectrum), spectrum, findings);
  }
  if (const Candidate* candidate = asked[Kind::autocorr]) {
    const std::span<const double> squares = waterfall_.squared_cosine_transform(spectrum);
    check(*candidate, find_autocorrs(findings, t, squares), spectrum, findings);
  }
}

void StepJudge::judge_gaussians(int bin, const Asked& asked, StepFindings& findings) {
  const Candidate* candidate = asked[Kind::gaussian];
  if (!candidate) return;
  const std::span<const double> series = waterfall_.series(bin);
  find_gaussians(findings, bin, series);
  if (probing() || candidate->estimate != kNoEstimate) {
    check(*candidate, gaussian_contrast(findings.shape.gaussian, series), series, findings);
  }
}

void StepJudge::judge_segments(int bin, const Asked& asked, StepFindings& findings) {
  const Candidate* triplet = asked[Kind::triplet];
  const Candidate* pulse = asked[Kind::pulse];
  if (!triplet && !pulse) return;
  const std::span<const double> series = waterfall_.series(bin);
  const Segments& segments = findings.shape.segments;
  double highest_value = kNoEstimate;
  double highest_score = kNoEstimate;
  for (int index = 0; index < segments.count; ++index) {
    const int start = segments.start(index);
    const std::span<const double> values = series.subspan(start, segments.length);
    const Segment segment{bin, start, values, mean_of(values)};
    if (!(static_cast<float>(segment.mean) > 0)) continue;
    if (triplet) highest_value = std::max(highest_value, find_triplets(findings, segment));
    if (!pulse) continue;
    const std::vector<FoldFocus> foci =
        probing() ? std::vector<FoldFocus>(1) : foci_->in_segment(pulse->id, index);
    if (foci.empty()) continue;
    highest_score = std::max(highest_score, find_pulse(findings, segment, foci, control_));
  }
  if (triplet) check(*triplet, highest_value, series, findings);
  if (pulse) check(*pulse, highest_score, series, findings);
}

void StepJudge::check(const Candidate& candidate, double measure, std::span<const double> row,
                      const StepFindings& findings) const {
  const float estimate = candidate.estimate;
  if (measure == kNoEstimate || (estimate == kNoEstimate && !probing())) return;
  if (std::abs(estimate - measure) <= kEstimateTolerance * std::max(std::abs(measure), 1.0)) return;

  const Kind kind = candidate.id.kind;
  const LengthPlan& shape = findings.shape;
  const int stretch = is_found_in_spectra(kind) ? shape.length
                      : kind == Kind::gaussian  ? shape.gaussian.group * shape.gaussian.points / 8
                                                : shape.segments.length / 2;
  if (has_faint_stretch(row, stretch, input_.mean_power * shape.length)) return;
  throw ScreenFailure(
      ScreenFailure::Cause::miscalculating,
      fmt::format(
          "it measured {} where the judge measures {:.5g} ({}, row {} of length {} at {:.4f} "
          "Hz/s)",
          estimate == kNoEstimate ? "nothing" : fmt::format("{:.5g}", estimate), measure,
          name_of(kind), candidate.id.row, shape.length, input_.plan.chirp_rate(findings.step)));
}

}  // namespace starsieve
