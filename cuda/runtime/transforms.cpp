#include "cuda/runtime/transforms.h"

#include <bit>

namespace starsieve::gpu {

// For a power of two, cuFFT asks for about one copy of the data at most.
Transforms::Transforms(Workspace& workspace, int most_steps, std::size_t step_samples)
    : workspace_(workspace),
      most_steps_(most_steps),
      work_area_(workspace.allocate<char>(most_steps * step_samples * sizeof(float2))) {}

// A plan fixes its count and takes milliseconds to make, so a part-filled pass is done in pieces
// whose steps are a power of four.
void Transforms::run(const Pass& pass, int length, float2* values, int direction) {
  for (int left = pass.steps; left > 0;) {
    int steps = left == most_steps_ ? left : 1;
    while (4 * steps <= left) steps *= 4;
    run_once(length, steps * pass.spectra, values, direction);
    values += steps * pass.spectra * length;
    left -= steps;
  }
}

void Transforms::run_rows(int length, int rows, float2* values, int direction) {
  for (int left = rows; left > 0;) {
    const int count = static_cast<int>(std::bit_floor<unsigned>(left));
    run_once(length, count, values, direction);
    values += count * length;
    left -= count;
  }
}

void Transforms::run_once(int length, int count, float2* values, int direction) {
  const FftPlans::Plan plan = workspace_.plans().plan(length, count);
  if (plan.work_bytes > work_area_.bytes()) {
    check(cudaStreamSynchronize(workspace_.stream()), "waiting for transforms");
    work_area_ = {};
    work_area_ = workspace_.allocate<char>(plan.work_bytes);
  }
  workspace_.plans().queue(plan, values, direction, work_area_.data(), workspace_.stream());
}

}  // namespace starsieve::gpu
