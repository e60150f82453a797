#include "bench/production.h"
#include "engine/cpu/kernels/lags.h"
#include "tests/engine/cpu/fixed_point.h"

namespace starsieve::cpu {
namespace {

void lags_separated(benchmark::State& state) {
  const Columns layout = square_layout(kLongest);
  const Buffer<std::int16_t> z = random_parts(layout.size() + kBlock, 4000);
  const Buffer<std::int16_t> twiddles = lag_twiddles(layout, 0);
  Buffer<std::int16_t> plane(kLongest);
  measure(state, "delays", kLongest / 4.0,
          [&] { separate_lags(z.data(), layout, 0, twiddles.data(), 1024, plane.data()); });
}
BENCHMARK(lags_separated);

void lags_scanned(benchmark::State& state) {
  constexpr std::size_t kSize = 2 * kLongest;
  std::vector<LagGate> gates(size_of(state), {20000, {}});
  std::vector<const std::int16_t*> planes(kRateTaps - 1 + gates.size());
  const Buffer<std::int16_t> ring = random_parts(planes.size() * kSize, 1000);
  for (std::size_t j = 0; j < planes.size(); ++j) planes[j] = &ring[j * kSize];
  measure(state, "delays", kLongest / 2.0 * size_of(state), [&] {
    find_strong_lags(planes.data(), kSize, 64, 26, {-1000, 3000, -6000, 20000}, gates);
  });
}
BENCHMARK(lags_scanned)->Arg(1)->Arg(kMostGaps);

}  // namespace
}  // namespace starsieve::cpu
