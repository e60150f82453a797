#include "bench/production.h"
#include "engine/cpu/kernels/spike_taps.h"

namespace starsieve::cpu {
namespace {

// What a bright window costs, at the 48 rates of two rungs.
void spike_windows_by_taps(benchmark::State& state) {
  constexpr int kRates = 48;
  const WindowBins window{1, 1};
  const Buffer<std::int16_t> taps(kRates / kBlock * kBlockTapsSize, 1);
  Buffer<float> peaks(kRates);
  measure(state, "windows", 1, [&] { raise_peaks(window, taps.data(), kRates, peaks.data()); });
}
BENCHMARK(spike_windows_by_taps);

}  // namespace
}  // namespace starsieve::cpu
