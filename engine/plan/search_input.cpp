#include "engine/plan/search_input.h"

#include "engine/plan/flatten.h"

namespace starsieve {
namespace {

double mean_power_of(const SplitComplex& samples) {
  double total = 0;
  for (std::size_t n = 0; n < samples.size(); ++n) {
    total += samples.re[n] * samples.re[n] + samples.im[n] * samples.im[n];
  }
  return total / static_cast<double>(samples.size());
}

}  // namespace

SearchInput::SearchInput(const WorkunitHeader& header, std::span<const Sample> samples)
    : plan(header),
      fft(plan.quantities.lengths.empty() ? 1 : plan.quantities.lengths.back()),
      flat(flatten(samples.first(plan.quantities.samples), header.analysis)),
      mean_power(mean_power_of(flat)) {}

}  // namespace starsieve
