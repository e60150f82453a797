// Makes a channel's noise white, as the five finders take it to be.
//
//   power │   ______________              power │ ____________________
//         │  /              \        →          │ ··                ··   ·· is made-up noise
//         │_/                \_                 │
//         └──────────────────── f               └──────────────────── f
//
// A gentle slope is raised. Where next to nothing is left, or the edge is too steep to measure, or
// the band was never recorded, made-up noise takes its place: a hole would make the rest look loud.
#pragma once

#include <span>
#include <vector>

#include "engine/synth/noise.h"

namespace starsieve {

// In cycles a sample, within -0.5 to 0.5, upwards on the sky.
struct Passband {
  double low = -0.5;
  double high = 0.5;
};

// Leaves noise of power 1, and nothing of what was outside `kept`. `floor` is what noise_floor made
// of the samples.
void whiten(std::span<Sample> samples, const std::vector<double>& floor, const Passband& kept,
            synth::Random& random);

}  // namespace starsieve
