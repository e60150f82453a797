#include "bench/production.h"
#include "engine/cpu/series.h"
#include "engine/judge/waterfall.h"

namespace starsieve::cpu {
namespace {

// Both make one bin's series from the samples, to confirm a suspect.
void one_series_by_the_judge(benchmark::State& state) {
  const Rig& rig = production();
  const std::array bins = {100};
  Waterfall waterfall(rig.input);
  measure(state, "samples", kSamples, [&] {
    waterfall.start_step(rig.context.step(run_of(rig, 8192).steps.back()), bins);
    waterfall.series(bins[0]);
  });
}
BENCHMARK(one_series_by_the_judge);

void one_series_in_floats(benchmark::State& state) {
  const Rig& rig = production();
  const Buffer<std::uint16_t> values(kSamples / 8192 * kStripLanes);
  Series series(rig.context);
  measure(state, "samples", kSamples, [&] {
    series.load({run_of(rig, 8192).steps.back(), 96, values.data(), {}}, 4);
    series.confirms([] { return true; });
  });
}
BENCHMARK(one_series_in_floats);

}  // namespace
}  // namespace starsieve::cpu
