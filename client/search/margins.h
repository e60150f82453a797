// The allowances that a screen working in single precision makes for its own error.
// docs/margins.md derives them.
#pragma once

namespace starsieve {

// A power, a sum of powers or a ratio of two such is within this share of the judge's.
inline constexpr float kFloatMargin = 2e-3F;

// That holds only where a mean (of a segment, or a Gaussian's floor) is at least this share of the
// mean over all bins. Fainter series are mostly rounding error, and are nominated unseen.
inline constexpr float kFaintShare = 1e-4F;

}  // namespace starsieve
