// Marks an inline function that GPU kernels call as well.
#pragma once

#ifdef __CUDACC__
#define STARSIEVE_HOST_DEVICE __host__ __device__
#else
#define STARSIEVE_HOST_DEVICE
#endif
