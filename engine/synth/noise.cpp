#include "engine/synth/noise.h"

#include <cmath>

namespace starsieve::synth {

// The SplitMix64 generator.
std::uint64_t Random::bits() {
  state_ += 0x9e3779b97f4a7c15;
  std::uint64_t mixed = state_;
  mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

double Random::uniform() { return static_cast<double>(bits() >> 11) * 0x1p-53; }

// A point in the unit disc has an even phase, and minus the logarithm of its squared radius is
// exponential, as the power of noise is.
Sample Random::noise() {
  for (;;) {
    const double x = uniform(-1, 1);
    const double y = uniform(-1, 1);
    const double square = x * x + y * y;
    if (square >= 1 || square == 0) continue;
    const double scale = std::sqrt(-std::log(square) / square);
    return {static_cast<float>(x * scale), static_cast<float>(y * scale)};
  }
}

std::vector<Sample> make_noise(std::int64_t count, std::uint64_t seed) {
  Random random(seed);
  std::vector<Sample> samples(count);
  for (Sample& sample : samples) sample = random.noise();
  return samples;
}

}  // namespace starsieve::synth
