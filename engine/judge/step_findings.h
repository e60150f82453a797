// Where the finders put what they find in one step, and learn what is still worth finding.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "engine/base/search_state.h"
#include "engine/plan/plan.h"

namespace starsieve {

// A signal that is reported, or that might become a best.
struct Detection {
  Signal signal;
  float score = 0;
  bool reported = false;
  std::uint32_t step = 0;
  std::uint32_t row = 0;
};

// The score of a reported signal that does not compete.
inline constexpr float kNoScore = -std::numeric_limits<float>::infinity();

// What a signal has to beat to become the best of its kind.
float score_to_beat(const SearchPlan& plan, const SearchState& state, Kind kind);

class StepFindings {
 public:
  // `state` is the search's at this step or any earlier one.
  StepFindings(const SearchPlan& search_plan, std::uint32_t step_number, const SearchState& state);

  bool could_be_best(Kind kind, float score) const { return score > best_[kind]; }
  // Nothing found after this can reach the result.
  bool overflowed() const { return reported_ >= room_; }
  std::uint64_t reported() const { return reported_; }

  // A signal in `bin`, at a position counted in spectra.
  Signal signal_at(Kind kind, int bin, double position) const;
  void add(int row, Signal signal, float score, bool reported);

  const SearchPlan& plan;
  const AnalysisSettings& settings;
  const Step& step;
  const LengthPlan& shape;
  const double spectrum_seconds;
  bool gaussian_fitted;
  std::vector<Detection> detections;

 private:
  std::uint32_t step_number_;
  std::uint64_t room_;
  std::uint64_t reported_ = 0;
  PerKind<float> best_{};
};

double mean_of(std::span<const double> values);
double max_of(std::span<const double> values);

}  // namespace starsieve
