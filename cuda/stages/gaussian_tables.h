// What the Gaussian kernels look up at one length, and the gates that follow from a bar.
#pragma once

#include <array>
#include <vector>

#include "cuda/kernels/kernels.h"
#include "cuda/runtime/workspace.h"
#include "engine/plan/gaussian_model.h"
#include "engine/screen/screen.h"

namespace starsieve::gpu {

class GaussianTables {
 public:
  GaussianTables(const GaussianModel& model, const AnalysisSettings& settings,
                 Workspace& workspace);

  GaussianTask task(const Bars& bars);

 private:
  static constexpr int kPeakSteps = 32;

  double peak_at(int step) const;
  float highest_score(double peak) const;
  void set_bar(float bar);

  const GaussianModel& model_;
  const AnalysisSettings& settings_;
  double fit_gate_;
  double shape_step_;  // chi-square from one cell to the next
  double null_step_;
  std::vector<float> shape_scores_;
  std::vector<float> null_scores_;
  Texture weight_texture_;
  Texture shape_texture_;
  Texture null_texture_;
  GaussianTask task_;                                   // for the latest bars
  std::array<float, kPeakSteps + 1> highest_scores_{};  // that a fit can have, by peak_at
};

}  // namespace starsieve::gpu
