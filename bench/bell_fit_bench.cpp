#include "bench/production.h"
#include "engine/cpu/kernels/bell_fit.h"
#include "tests/engine/cpu/strips.h"

namespace starsieve::cpu {
namespace {

// The scalar target gives the plain alternative.
void bell_fit(benchmark::State& state) {
  const GaussianModel& model = production().plan.of_length(16384).gaussian;
  const BellTables tables(model);
  const std::vector<float> points = NoiseStrip(model.points, 1).series(0);
  const int centre = model.points / 2;
  const int outside = model.points - (4 * model.half_width + 1);
  measure(state, "fits", 1, [&] {
    const float height = bell_height(tables, points.data(), centre, kPowerUnit);
    fit_bell(tables, points.data(), centre, kPowerUnit, outside, height);
  });
}
BENCHMARK(bell_fit);

}  // namespace
}  // namespace starsieve::cpu
