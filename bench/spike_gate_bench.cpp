#include "bench/production.h"
#include "engine/cpu/kernels/spike_gate.h"
#include "tests/engine/cpu/fixed_point.h"

namespace starsieve::cpu {
namespace {

void spike_windows_by_energy(benchmark::State& state) {
  const Buffer<std::int16_t> ripple = random_parts(2 * kLongest, 2 * kPowerUnit);
  Buffer<std::int16_t> scratch;
  std::vector<int> windows;
  measure(state, "windows", kLongest, [&] {
    find_bright_windows(ripple.data(), square_layout(kLongest), 30 * kPowerUnit, kLongest, scratch,
                        windows);
  });
}
BENCHMARK(spike_windows_by_energy);

// What each window would cost without that gate, at the 48 rates of two rungs.
void spike_windows_by_taps(benchmark::State& state) {
  constexpr int kRates = 48;
  const Buffer<float> window(kSpikeTaps.count, 1);
  const Buffer<float> taps(2 * kRates * kSpikeTaps.count, 1);
  Buffer<float> peaks(kRates);
  measure(state, "windows", 1,
          [&] { raise_peaks(window.data(), window.data(), taps.data(), kRates, peaks.data()); });
}
BENCHMARK(spike_windows_by_taps);

}  // namespace
}  // namespace starsieve::cpu
