// The floating-point functions that CUDA has and the C library lacks.
#pragma once

#include <math.h>

#include <bit>
#include <limits>

namespace starsieve::emulator {

// The hardware's sine and cosine are good to about 2^-21, however small the result.
inline float coarsen(float value) { return (value + 6.0F) - 6.0F; }
inline float fast_sin(float x) { return coarsen(sinf(x)); }
inline float fast_cos(float x) { return coarsen(cosf(x)); }
inline void fast_sincos(float x, float* sine, float* cosine) {
  *sine = fast_sin(x);
  *cosine = fast_cos(x);
}

// The library's own are calls, and kernels make them in their innermost loops.
inline float larger(float a, float b) { return isnan(b) ? a : a > b ? a : b; }
inline float smaller(float a, float b) { return isnan(b) ? a : a < b ? a : b; }

template <typename T>
void sin_cos_pi(double x, T* sine, T* cosine) {
  const double angle = M_PI * (x - 2 * rint(x / 2));
  *sine = static_cast<T>(sin(angle));
  *cosine = static_cast<T>(cos(angle));
}
inline float sin_pi(float x) { return static_cast<float>(sin(M_PI * remainder(x, 2.0))); }
inline float cos_pi(float x) { return static_cast<float>(cos(M_PI * remainder(x, 2.0))); }

template <typename T>
T reciprocal_root(T x) {
  return 1 / sqrt(x);
}

// A GPU's conversions saturate, and turn NaN into 0.
template <typename Integer>
Integer saturate(double whole) {
  using Limits = std::numeric_limits<Integer>;
  if (isnan(whole)) return 0;
  if (whole >= static_cast<double>(Limits::max())) return Limits::max();
  return whole <= static_cast<double>(Limits::min()) ? Limits::min() : static_cast<Integer>(whole);
}

}  // namespace starsieve::emulator

// Macros, because some versions of glibc declare these names for themselves.
#define __sinf ::starsieve::emulator::fast_sin
#define __cosf ::starsieve::emulator::fast_cos
#define __sincosf ::starsieve::emulator::fast_sincos
#define fmaxf ::starsieve::emulator::larger
#define fminf ::starsieve::emulator::smaller
#define __expf expf
#define __exp10f exp10f
#define __logf logf
#define __log2f log2f
#define __log10f log10f
#define __powf powf
#define sinpif ::starsieve::emulator::sin_pi
#define cospif ::starsieve::emulator::cos_pi
#define sincospif ::starsieve::emulator::sin_cos_pi<float>
#define sincospi ::starsieve::emulator::sin_cos_pi<double>
#define rsqrtf ::starsieve::emulator::reciprocal_root<float>
#define rsqrt ::starsieve::emulator::reciprocal_root<double>

inline float __fadd_rn(float a, float b) { return a + b; }
inline float __fsub_rn(float a, float b) { return a - b; }
inline float __fmul_rn(float a, float b) { return a * b; }
inline float __fdiv_rn(float a, float b) { return a / b; }
inline float __fdividef(float a, float b) { return a / b; }
inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
inline float __frcp_rn(float x) { return 1 / x; }
inline float __fsqrt_rn(float x) { return sqrtf(x); }
inline float __frsqrt_rn(float x) { return static_cast<float>(rsqrt(x)); }
inline float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }
inline double __dadd_rn(double a, double b) { return a + b; }
inline double __dmul_rn(double a, double b) { return a * b; }
inline float min(float a, float b) { return fminf(a, b); }
inline float max(float a, float b) { return fmaxf(a, b); }
inline double min(double a, double b) { return fmin(a, b); }
inline double max(double a, double b) { return fmax(a, b); }

inline int __float_as_int(float x) { return std::bit_cast<int>(x); }
inline unsigned __float_as_uint(float x) { return std::bit_cast<unsigned>(x); }
inline float __int_as_float(int x) { return std::bit_cast<float>(x); }
inline float __uint_as_float(unsigned x) { return std::bit_cast<float>(x); }
inline long long __double_as_longlong(double x) { return std::bit_cast<long long>(x); }
inline double __longlong_as_double(long long x) { return std::bit_cast<double>(x); }
inline float __int2float_rn(int x) { return static_cast<float>(x); }
inline float __uint2float_rn(unsigned x) { return static_cast<float>(x); }
inline float __ll2float_rn(long long x) { return static_cast<float>(x); }
inline float __ull2float_rn(unsigned long long x) { return static_cast<float>(x); }
inline float __double2float_rn(double x) { return static_cast<float>(x); }

#define STARSIEVE_CONVERSIONS(name, From, To)                                         \
  inline To name##_rn(From x) { return starsieve::emulator::saturate<To>(rint(x)); }  \
  inline To name##_rz(From x) { return starsieve::emulator::saturate<To>(trunc(x)); } \
  inline To name##_rd(From x) { return starsieve::emulator::saturate<To>(floor(x)); } \
  inline To name##_ru(From x) { return starsieve::emulator::saturate<To>(ceil(x)); }
STARSIEVE_CONVERSIONS(__float2int, float, int)
STARSIEVE_CONVERSIONS(__float2uint, float, unsigned)
STARSIEVE_CONVERSIONS(__float2ll, float, long long)
STARSIEVE_CONVERSIONS(__double2int, double, int)
STARSIEVE_CONVERSIONS(__double2ll, double, long long)
#undef STARSIEVE_CONVERSIONS
