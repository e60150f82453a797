// All the kernels are one translation unit, because nvcc takes longer over its own headers, for
// each file and each target, than over a kernel.
#include "cuda/kernels.h"

#include <initializer_list>

#include "cuda/coarse_autocorrs.cuh"
#include "cuda/coarse_spikes.cuh"
#include "cuda/dechirp.cuh"
#include "cuda/fold_launch.cuh"
#include "cuda/gaussians.cuh"
#include "cuda/interpolation.cuh"
#include "cuda/segments.cuh"
#include "cuda/shared_sources.cuh"
#include "cuda/spectra.cuh"
#include "cuda/suspects.cuh"
