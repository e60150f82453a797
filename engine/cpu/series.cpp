#include "engine/cpu/series.h"

#include <numeric>
#include <utility>

namespace starsieve::cpu {

void Series::load(const Strip& strip, int lane) {
  step_ = strip.step;
  bin_ = strip.first_bin + lane;
  interpolated_ = strip.floats == nullptr;
  refiner_ = strip.refiner;
  const int spectra = shape().spectra;
  context_.load.add(kSecondsACheckedValue * spectra);
  float* values = with_room(values_, spectra + kBlock);
  // A short one is refined in less time than a test of it takes.
  if (refiner_ != nullptr && spectra <= 256) {
    refine();
  } else if (interpolated_) {
    for (int t = 0; t < spectra; ++t) values[t] = strip.values[t * kStripLanes + lane];
    error_ = strip.error;
  } else {
    for (int t = 0; t < spectra; ++t) values[t] = strip.floats[t * strip.stride + lane];
    error_ = PowerError::of_floats(context_.tables.rows(shape().length).loudest);
  }
}

void Series::refine() { error_ = (*std::exchange(refiner_, nullptr))(step_, bin_, values_.data()); }

void Series::compute() {
  const int length = shape().length;
  context_.load.add(kSecondsASeriesSample * length * shape().spectra);
  Chirped chirped = context_.tables.samples(0, context_.quadratic(step_));
  chirped.linear = static_cast<std::uint64_t>(bin_) << (64 - __builtin_ctz(length));
  dechirp_and_sum(chirped, length, shape().spectra, values_.data());
  error_ = PowerError::of_floats(context_.tables.rows(length).loudest);
  interpolated_ = false;
}

float sum_of(const float* values, int count) {
  return static_cast<float>(std::reduce(values, values + count, 0.0));
}

}  // namespace starsieve::cpu
