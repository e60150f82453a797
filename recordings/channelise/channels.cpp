#include "recordings/channelise/channels.h"

#include <cmath>
#include <initializer_list>
#include <numbers>

namespace starsieve {
namespace {

bool has_only_small_factors(int number) {
  for (const int factor : {2, 3, 5}) {
    while (number % factor == 0) number /= factor;
  }
  return number == 1;
}

}  // namespace

Channels::Channels(double sample_rate) : input_rate(sample_rate) {
  constexpr double kWantedRate = 10e3;
  const auto miss = [&](int step) { return std::abs(std::log(input_rate / step / kWantedRate)); };
  for (int candidate = 3; candidate < 2 * input_rate / kWantedRate + 2; ++candidate) {
    const int step = candidate * 15 / 16;
    if (has_only_small_factors(candidate) && miss(step) < miss(decimation)) {
      count = candidate;
      decimation = step;
    }
  }
}

Channels::Channels(double sample_rate, double widest, double margin) : input_rate(sample_rate) {
  if (input_rate <= std::numbers::sqrt2 * widest) return;  // one channel needs no margin
  decimation = static_cast<int>(std::ceil(input_rate / widest));
  count = static_cast<int>(std::ceil(input_rate * (1 + kSlopeWidth) / (rate() - 2 * margin)));
  while (!has_only_small_factors(count)) ++count;
}

}  // namespace starsieve
