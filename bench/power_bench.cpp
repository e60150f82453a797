#include "bench/production.h"
#include "engine/cpu/kernels/power.h"
#include "tests/engine/cpu/fixed_point.h"

namespace starsieve::cpu {
namespace {

void power_and_peak_in_floats(benchmark::State& state) {
  const Buffer<float> spectrum(2 * kLongest, 1);
  Buffer<float> power(kLongest);
  measure(state, "bins", kLongest, [&] {
    powers_in_order(spectrum.data(), square_layout(kLongest), power.data());
    highest_of(power.data(), kLongest);
  });
}
BENCHMARK(power_and_peak_in_floats);

void power_to_a_strip(benchmark::State& state) {
  constexpr int kStride = 128;
  constexpr int kSpectra = kSamples / kStride;
  const Buffer<float> power(kSamples, 1);
  Buffer<std::uint16_t> strip(kSpectra * kStripLanes);
  measure(state, "bins", kSpectra * kStripLanes,
          [&] { quantise_strip(power.data(), kStride, kSpectra, 0, strip.data()); });
}
BENCHMARK(power_to_a_strip);

}  // namespace
}  // namespace starsieve::cpu
