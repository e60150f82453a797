// The hardest forms that each kind of signal can take.
#pragma once

#include <span>

#include "engine/synth/inject.h"
#include "engine/synth/noise.h"
#include "tests/sensitivity/scene.h"

namespace starsieve::sensitivity {

// At the band's edge, that is either edge or bin 0, where the transform wraps. Elsewhere, one in
// four is at the edge of a strip of 32 bins. May be bin 0, which is never searched.
int hard_bin(const Scene& scene, synth::Random& random);

// Sets the delay or the period of the scene's signal of that number.
void choose_shape(const SearchPlan& plan, const Scene& scene, int number, synth::Random& random,
                  synth::Injection& injection);

// The power from which the signal is reported, or 0 if there is none. For a Gaussian, it is where
// the last of its tests is passed, which depends on the noise.
double threshold_of(const SearchPlan& plan, std::uint32_t step, const synth::Injection& injection,
                    std::span<const Sample> samples);

// The part of each spectrum into which all that it gets is squeezed.
struct Burst {
  int first = 0;
  int samples = 0;
};

Burst choose_burst(const Scene& scene, synth::Random& random);

struct Shape {
  synth::Injection injection;
  Burst burst;
};

void inject(const SearchPlan& plan, const Shape& shape, std::span<Sample> samples);

}  // namespace starsieve::sensitivity
