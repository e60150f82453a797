// Seeded random numbers. The standard library's distributions differ from one host to the next.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/base/workunit_header.h"

namespace starsieve::synth {

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t bits();
  double uniform();  // in [0, 1)
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  // In 0 … count - 1.
  std::int64_t below(std::int64_t count) { return static_cast<std::int64_t>(uniform() * count); }
  Sample noise();  // complex Gaussian, of mean power 1

 private:
  std::uint64_t state_;
};

// White noise of mean power 1.
std::vector<Sample> make_noise(std::int64_t count, std::uint64_t seed);

}  // namespace starsieve::synth
