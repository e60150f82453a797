#include "bench/production.h"
#include "engine/base/buffer.h"
#include "engine/cpu/kernels/fft.h"

namespace starsieve::cpu {
namespace {

// As on a ladder, the longest transform goes through more buffers than the TLB has small pages for.
// The two are alike on a host that always or never gives huge pages.
constexpr int kBuffers = 16;

struct alignas(64) LongestSpectrum {
  std::array<std::int16_t, 2 * kLongest> parts;
};

template <typename Spectra>
void transform_through(benchmark::State& state) {
  const HalfBinFft tables(square_layout(kLongest));
  Spectra spectra(kBuffers);
  Buffer<std::int16_t> scratch;
  measure(state, "samples", (kBuffers - 1) * kLongest, [&] {
    for (int i = 1; i < kBuffers; ++i) {
      transform(tables.fft, spectra[i - 1].parts.data(), nullptr, spectra[i].parts.data(), scratch);
    }
  });
}
BENCHMARK(transform_through<std::vector<LongestSpectrum>>)->Name("buffers_on_small_pages");
BENCHMARK(transform_through<Buffer<LongestSpectrum>>)->Name("buffers_on_huge_pages");

}  // namespace
}  // namespace starsieve::cpu
