#include "bench/production.h"
#include "engine/cpu/direct_step.h"
#include "engine/cpu/shared_waterfall.h"

namespace starsieve::cpu {
namespace {

// These screen a whole group of steps for all that is sought in them.
struct GroupBench {
  explicit GroupBench(int length)
      : group(make_rate_groups(rig.plan, run_of(rig, length).steps, 200,
                               most_bend_in_group(rig.plan.of_length(length)))
                  .front()) {}

  double samples() const { return 1.0 * kSamples * static_cast<double>(group.steps.size()); }

  const Rig& rig = production();
  const RateGroup group;
  FloatSpectra floats{rig.context};
  StripScreen strips{rig.context};
};

void steps_each_direct(benchmark::State& state) {
  GroupBench bench(size_of(state));
  DirectStep direct(bench.rig.context, bench.floats, bench.strips);
  measure(state, "samples", bench.samples(), [&] {
    for (const std::uint32_t step : bench.group.steps) direct.screen(step);
  });
}
BENCHMARK(steps_each_direct)->Arg(2048)->Arg(8192)->Arg(16384)->Unit(benchmark::kMillisecond);

void steps_from_one_waterfall(benchmark::State& state) {
  GroupBench bench(size_of(state));
  HalfBinSpectrum spectrum(bench.rig.context);
  SharedWaterfall shared(bench.rig.context, spectrum, bench.floats, bench.strips);
  measure(state, "samples", bench.samples(), [&] {
    if (!shared.screen(bench.group)) state.SkipWithError("a spectrum outgrew 16 bits");
  });
}
BENCHMARK(steps_from_one_waterfall)
    ->Arg(2048)
    ->Arg(8192)
    ->Arg(16384)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace starsieve::cpu
