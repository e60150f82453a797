// All the kernels are one translation unit, because nvcc takes longer over its own headers, for
// each file and each target, than over a kernel.
#include "cuda/kernels/kernels.h"

#include <initializer_list>

#include "cuda/kernels/coarse_autocorrs.cuh"
#include "cuda/kernels/coarse_spikes.cuh"
#include "cuda/kernels/dechirp.cuh"
#include "cuda/kernels/fold_launch.cuh"
#include "cuda/kernels/gaussians.cuh"
#include "cuda/kernels/interpolation.cuh"
#include "cuda/kernels/segments.cuh"
#include "cuda/kernels/shared_sources.cuh"
#include "cuda/kernels/spectra.cuh"
#include "cuda/kernels/suspects.cuh"
