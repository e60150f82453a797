#include "bench/production.h"
#include "engine/base/phasor.h"
#include "engine/cpu/kernels/dechirp.h"

namespace starsieve::cpu {
namespace {

constexpr std::uint64_t kQuadratic = 0x0000'0123'4567'89AB;

void dechirp_plain(benchmark::State& state) {
  const Chirped samples = production().tables.samples(0, kQuadratic);
  std::vector<float> out(2 * kLongest);
  measure(state, "samples", kLongest, [&] {
    for (std::uint64_t n = 0; n < kLongest; ++n) {
      const Phasor w = phasor(0x1p-64 * static_cast<double>(kQuadratic * n * n));
      out[n] = static_cast<float>(samples.re[n] * w.re - samples.im[n] * w.im);
      out[kLongest + n] = static_cast<float>(samples.re[n] * w.im + samples.im[n] * w.re);
    }
    benchmark::DoNotOptimize(out.data());
  });
}
BENCHMARK(dechirp_plain);

void dechirp_to_floats(benchmark::State& state) {
  const Chirped samples = production().tables.samples(0, kQuadratic);
  Buffer<float> out(2 * kLongest);
  measure(state, "samples", kLongest,
          [&] { dechirp(samples, square_layout(kLongest), out.data()); });
}
BENCHMARK(dechirp_to_floats);

void dechirp_to_16_bits(benchmark::State& state) {
  const Chirped samples = production().tables.samples(0, kQuadratic);
  Buffer<std::int16_t> out(2 * kLongest);
  measure(state, "samples", kLongest,
          [&] { dechirp(samples, square_layout(kLongest), 1000, nullptr, out.data()); });
}
BENCHMARK(dechirp_to_16_bits);

}  // namespace
}  // namespace starsieve::cpu
