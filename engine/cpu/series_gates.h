// Where the gates for Gaussians and triplets lie, for powers with a given error.
#pragma once

#include "engine/cpu/kernels/strip_gates.h"
#include "engine/cpu/nominations.h"

namespace starsieve::cpu {

struct SeriesGates {
  SeriesGates(const Context& context, const LengthPlan& shape, const PowerError& error);

  BoxGate gaussians;
  Line triplets;
};

}  // namespace starsieve::cpu
