// What the Gaussian kernel looks up at one length, and the gate that follows from a bar.
#pragma once

#include <vector>

#include "client/search/gaussian_model.h"
#include "client/search/screen.h"
#include "cuda/kernels.h"
#include "cuda/runtime.h"

namespace starsieve::gpu {

class GaussianTables {
 public:
  GaussianTables(const GaussianModel& model, const AnalysisSettings& settings, cudaStream_t stream);

  const GaussianTask& task(const Bars& bars);

 private:
  double least_distance(float bar) const;
  double distance_of_bell(double peak) const;
  float least_peak(float bar) const;

  const GaussianModel& model_;
  double shape_step_;  // chi-square from one cell to the next
  double null_step_;
  std::vector<float> shape_scores_;
  std::vector<float> null_scores_;
  Texture weight_texture_;
  Texture shape_texture_;
  Texture null_texture_;
  GaussianTask task_;
};

}  // namespace starsieve::gpu
