#include "bench/production.h"
#include "engine/cpu/kernels/fft.h"

namespace starsieve::cpu {
namespace {

// It works in place, so its time includes a copy.
void fft_of_the_judge(benchmark::State& state) {
  const SearchInput& input = production().input;
  const int length = size_of(state);
  SplitComplex values(length);
  measure(state, "samples", length, [&] {
    std::copy_n(input.flat.re.begin(), length, values.re.begin());
    std::copy_n(input.flat.im.begin(), length, values.im.begin());
    input.fft.transform(values.re.data(), values.im.data(), length);
  });
}
BENCHMARK(fft_of_the_judge)->Arg(64)->Arg(2048)->Arg(16384)->Arg(kLongest);

void fft_of_short_spectra(benchmark::State& state) {
  const ColumnFft<float> plan(size_of(state));
  const int count = kBlock * plan.rows;
  const Buffer<float> in(2 * count, 1);
  Buffer<float> power(count);
  Buffer<float> scratch;
  measure(state, "samples", count,
          [&] { short_power_spectra(plan, in.data(), power.data(), scratch); });
}
BENCHMARK(fft_of_short_spectra)->Arg(8)->Arg(64);

void fft_in_floats(benchmark::State& state) {
  const FourStepFft<float> plan(square_layout(size_of(state)));
  const Buffer<float> in(plan.input.size(), 1);
  Buffer<float> out(in.size());
  Buffer<float> scratch;
  measure(state, "samples", size_of(state),
          [&] { transform(plan, in.data(), out.data(), scratch); });
}
BENCHMARK(fft_in_floats)->Arg(2048)->Arg(16384)->Arg(kLongest);

void fft_in_16_bits(benchmark::State& state) {
  const FourStepFft<std::int16_t> plan(square_layout(size_of(state)));
  const Buffer<std::int16_t> in(plan.input.size(), 1);
  Buffer<std::int16_t> out(in.size());
  Buffer<std::int16_t> scratch;
  measure(state, "samples", size_of(state),
          [&] { transform(plan, in.data(), nullptr, out.data(), scratch); });
}
BENCHMARK(fft_in_16_bits)->Arg(2048)->Arg(16384)->Arg(kLongest);

}  // namespace
}  // namespace starsieve::cpu
