// Four transforms at once, one in each lane of a vector. Transforming frames one by one with
// KissFFT takes half of all the time that a sample may cost.
#pragma once

#include <complex>
#include <cstddef>
#include <vector>

namespace starsieve {

// The compiler maps this to SSE2, NEON or plain floats, with the same roundings.
using Quad = float __attribute__((vector_size(16)));
inline constexpr std::size_t kQuad = 4;

struct ComplexQuad {
  Quad re;
  Quad im;
};

// X[k] = Σ x[n] · exp(+2πi·kn/N), where N has no prime factor above 5.
class QuadFft {
 public:
  explicit QuadFft(std::size_t length);

  void transform(std::vector<ComplexQuad>& values);

 private:
  template <std::size_t kRadix>
  void pass(std::size_t& stride, std::vector<ComplexQuad>& values);

  std::vector<std::complex<float>> turns_;  // exp(2πi·n/N)
  std::vector<ComplexQuad> scratch_;
};

}  // namespace starsieve
