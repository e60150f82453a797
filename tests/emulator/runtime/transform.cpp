#include "tests/emulator/runtime/transform.h"

#include <fftw3.h>

#include <cmath>
#include <map>
#include <tuple>

#include "tests/emulator/device/launch.h"

namespace starsieve::emulator {
namespace {

fftwf_complex* as_complex(float* data) { return reinterpret_cast<fftwf_complex*>(data); }

// FFTW_ESTIMATE leaves the data alone, and gives the same roundings on every run.
fftwf_plan make_fftw_plan(const Transform& shape, float* in, float* out, int direction) {
  const fftwf_iodim length{shape.length, shape.in.stride, shape.out.stride};
  const fftwf_iodim batch{shape.batch, shape.in.distance, shape.out.distance};
  if (shape.type == CUFFT_R2C) {
    return fftwf_plan_guru_dft_r2c(1, &length, 1, &batch, in, as_complex(out), FFTW_ESTIMATE);
  }
  if (shape.type == CUFFT_C2R) {
    return fftwf_plan_guru_dft_c2r(1, &length, 1, &batch, as_complex(in), out, FFTW_ESTIMATE);
  }
  return fftwf_plan_guru_dft(1, &length, 1, &batch, as_complex(in), as_complex(out), direction,
                             FFTW_ESTIMATE);
}

void scale_output(const Transform& shape, float* out, float factor) {
  const std::size_t parts = shape.out.element_bytes / sizeof(float);
  for (std::ptrdiff_t row = 0; row < shape.batch; ++row) {
    for (std::ptrdiff_t at = 0; at < shape.out.count; ++at) {
      float* element = out + (row * shape.out.distance + at * shape.out.stride) * parts;
      for (std::size_t part = 0; part < parts; ++part) element[part] *= factor;
    }
  }
}

}  // namespace

void Transform::run(void* in_data, void* out_data, int direction, Fault fault) const {
  auto* from = static_cast<float*>(in_data);
  auto* to = static_cast<float*>(out_data);
  static auto& plans = *new std::map<std::tuple<Transform, int, bool, int, int>, fftwf_plan>;
  fftwf_plan& plan =
      plans[{*this, direction, from == to, fftwf_alignment_of(from), fftwf_alignment_of(to)}];
  if (plan == nullptr) plan = make_fftw_plan(*this, from, to, direction);
  if (plan == nullptr) die("FFTW has no plan for this layout of %d points", length);

  if (type == CUFFT_R2C) fftwf_execute_dft_r2c(plan, from, as_complex(to));
  if (type == CUFFT_C2R) fftwf_execute_dft_c2r(plan, as_complex(from), to);
  if (type == CUFFT_C2C) fftwf_execute_dft(plan, as_complex(from), as_complex(to));

  if (fault == Fault::wrong_peaks) scale_output(*this, to, 1.5F);
  if (fault == Fault::nan) scale_output(*this, to, NAN);
  if (fault == Fault::zeros) scale_output(*this, to, 0);
}

}  // namespace starsieve::emulator
