// Runs the finders over the nominated rows of one step, and checks the screen's estimates of them.
#pragma once

#include <span>

#include "engine/base/run_control.h"
#include "engine/judge/fold_foci.h"
#include "engine/judge/step_findings.h"
#include "engine/judge/waterfall.h"
#include "engine/screen/screen.h"

namespace starsieve {

// One thread's share of the judge.
class StepJudge {
 public:
  StepJudge(const SearchInput& input, const RunControl& control)
      : input_(input), control_(control), waterfall_(input) {}

  // The candidates are of one step, sorted by id, with no row twice. Throws ScreenFailure if an
  // estimate is wrong.
  void judge(std::span<const Candidate> candidates, const FoldFoci& foci, StepFindings& findings);
  // The same, but each row is searched whole, and has to have an estimate. The findings are too
  // rough for a result.
  void probe(std::span<const Candidate> probes, StepFindings& findings);

 private:
  // What was asked of one row, by kind; null where nothing was.
  using Asked = PerKind<const Candidate*>;

  bool probing() const { return foci_ == nullptr; }
  void judge_rows(std::span<const Candidate> candidates, StepFindings& findings);
  void judge_spectrum(int t, const Asked& asked, StepFindings& findings);
  void judge_gaussians(int bin, const Asked& asked, StepFindings& findings);
  void judge_segments(int bin, const Asked& asked, StepFindings& findings);
  void check(const Candidate& candidate, double measure, std::span<const double> row,
             const StepFindings& findings) const;

  const SearchInput& input_;
  const RunControl& control_;
  Waterfall waterfall_;
  const FoldFoci* foci_ = nullptr;  // during a call of judge
};

}  // namespace starsieve
