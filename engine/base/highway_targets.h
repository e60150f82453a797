// Which instruction sets Highway compiles the kernels for. It comes before any Highway header.
#pragma once

// SSE4 adds nothing that these kernels use to SSSE3. They also keep vectors in arrays, which the
// sizeless vectors of SVE and RVV do not allow; Arm hosts use NEON.
#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

// So Arm has nothing to choose at run time, and this is Highway's switch for not trying. Otherwise
// its NEON code asks for the AES extension, which some hosts lack, and g++ 12 cannot inline it into
// implicit constructors.
#define TOOLCHAIN_MISS_SYS_AUXV_H
