// The five finders. Each takes one row, adds what it finds in order, and returns the row's measure
// as Candidate::estimate defines it.
#pragma once

#include <span>

#include "engine/base/fft.h"
#include "engine/base/run_control.h"
#include "engine/judge/step_findings.h"
#include "engine/screen/screen.h"

namespace starsieve {

double find_spikes(StepFindings& findings, int t, std::span<const double> spectrum);

// In a spectrum's squared cosine transform, or in the spectrum, by the plain transform.
double find_autocorrs(StepFindings& findings, int t, std::span<const double> squares);
double find_autocorrs(StepFindings& findings, int t, std::span<const double> spectrum,
                      const Fft& fft);

// Its measure costs more than its gates, and so has a function of its own.
void find_gaussians(StepFindings& findings, int bin, std::span<const double> series);
double gaussian_contrast(const GaussianModel& model, std::span<const double> series);

struct Segment {
  int bin = 0;
  int start = 0;
  std::span<const double> values;
  double mean = 0;  // above 0
};

double find_triplets(StepFindings& findings, const Segment& segment);

// Folds at the periods of `foci`, or at all if there is none.
double find_pulse(StepFindings& findings, const Segment& segment, std::span<const FoldFocus> foci,
                  const RunControl& control);

}  // namespace starsieve
