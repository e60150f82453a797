#include "engine/plan/search_input.h"

#include <fmt/core.h>

#include "engine/plan/flatten.h"

namespace starsieve {
namespace {

double mean_power_of(const SplitComplex& samples) {
  double total = 0;
  for (std::size_t n = 0; n < samples.size(); ++n) {
    total += samples.re[n] * samples.re[n] + samples.im[n] * samples.im[n];
  }
  return total == 0 ? 0 : total / static_cast<double>(samples.size());
}

std::vector<Sample> samples_for_tones(const WorkunitHeader& header,
                                      std::span<const Sample> samples) {
  if (std::ssize(samples) < header.samples_held()) {
    throw InputError(fmt::format("nsamples is {}, but there are only {} samples", header.nsamples,
                                 std::ssize(samples) / header.polarisations));
  }
  if (header.analysis.tone_fft_len == 0) return {};
  return {samples.begin(), samples.begin() + header.samples_held()};
}

}  // namespace

SearchInput::SearchInput(const WorkunitHeader& header, std::span<const Sample> samples)
    : plan(header),
      tone_samples(samples_for_tones(header, samples)),
      fft(plan.schedule.steps.empty() ? 1 : plan.quantities.lengths.back()),
      flat(plan.schedule.steps.empty()
               ? SplitComplex()
               : flatten(samples.first(plan.quantities.samples), header.analysis)),
      mean_power(mean_power_of(flat)) {}

}  // namespace starsieve
