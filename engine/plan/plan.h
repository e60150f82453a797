// Everything about a search that the header fixes: its steps, and what each length is searched for.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "engine/base/signal.h"
#include "engine/base/workunit_header.h"
#include "engine/plan/fold_plan.h"
#include "engine/plan/gaussian_model.h"
#include "engine/plan/quantities.h"
#include "engine/plan/schedule.h"
#include "engine/plan/segments.h"

namespace starsieve {

constexpr bool is_found_in_spectra(Kind kind) {
  return kind == Kind::spike || kind == Kind::autocorr;
}

struct LengthPlan {
  // The rows that hold a kind: every spectrum, or every series but that of bin 0.
  static int first_row(Kind kind) { return is_found_in_spectra(kind) ? 0 : 1; }
  int end_row(Kind kind) const { return is_found_in_spectra(kind) ? spectra : length; }
  bool has_series() const { return gaussians || triplets || pulses; }

  int length = 0;   // N
  int spectra = 0;  // T
  bool spikes = false;
  bool autocorrs = false;
  bool gaussians = false;
  bool triplets = false;
  bool pulses = false;     // at those steps that fold
  Segments segments;       // if triplets or pulses
  FoldPlan folds;          // if pulses
  GaussianModel gaussian;  // if gaussians
};

class SearchPlan {
 public:
  // Throws InputError if the schedule is past the limits.
  explicit SearchPlan(const WorkunitHeader& workunit_header);

  const LengthPlan& of(const Step& step) const { return of_length(step.length); }
  const LengthPlan& of_length(int length) const {
    return lengths_[std::countr_zero(static_cast<unsigned>(length))];
  }

  bool seeks(const Step& step, Kind kind) const;

  // Hz/s, as a result gives it.
  double chirp_rate(const Step& step) const { return step.chirp_index * schedule.chirp_unit; }
  // Dechirping turns sample n by chirp_turns · n² turns.
  double chirp_turns(const Step& step) const;
  // The fractional part of chirp_turns in units of 2^-64, so that multiplying by n² wraps round.
  std::uint64_t chirp_turns_fixed(const Step& step) const;

  const WorkunitHeader header;
  const Quantities quantities;
  const Schedule schedule;

 private:
  std::vector<LengthPlan> lengths_;  // by log2 of the length
};

// Inline, as the CPU screen asks it for each strip.
inline bool SearchPlan::seeks(const Step& step, Kind kind) const {
  const LengthPlan& plan = of(step);
  switch (kind) {
    case Kind::spike:
      return plan.spikes;
    case Kind::autocorr:
      return plan.autocorrs;
    case Kind::gaussian:
      return plan.gaussians;
    case Kind::pulse:
      return plan.pulses && step.folds_pulses;
    case Kind::triplet:
      return plan.triplets;
    case Kind::tone:
    case Kind::blank:
      break;
  }
  return false;
}

}  // namespace starsieve
