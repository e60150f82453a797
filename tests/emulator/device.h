// What nvcc adds to C++, so that a plain compiler can read a .cu file.
#pragma once

#include <cuda_runtime.h>

// One block runs at a time, so a static variable is shared by a block. The tag marks it in the
// program's symbol table, where the emulator finds it to poison it and to count its size.
#undef __shared__
#define __shared__ __attribute__((abi_tag("shared"))) static
#define __launch_bounds__(...)

#include "tests/emulator/device/atomics.h"
#include "tests/emulator/device/float_intrinsics.h"
#include "tests/emulator/device/half_intrinsics.h"
#include "tests/emulator/device/integer_intrinsics.h"
#include "tests/emulator/device/launch.h"
#include "tests/emulator/device/simd_intrinsics.h"
#include "tests/emulator/device/sync.h"
#include "tests/emulator/device/textures.h"
