// NVIDIA's <cuda_fp16.h> has host versions of nearly all its functions. These are the rest. As
// templates they cost nothing to a file that does not include that header.
#pragma once

#include <concepts>

struct __half;
struct __half2;

template <std::same_as<__half> Half>
Half __hfma(Half a, Half b, Half c) {
  return Half(static_cast<double>(__half2float(a)) * __half2float(b) + __half2float(c));
}

template <std::same_as<__half2> Half2>
Half2 __hfma2(Half2 a, Half2 b, Half2 c) {
  return __halves2half2(__hfma(__low2half(a), __low2half(b), __low2half(c)),
                        __hfma(__high2half(a), __high2half(b), __high2half(c)));
}
