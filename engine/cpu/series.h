// One series that a gate could not clear, in single precision.
#pragma once

#include <functional>
#include <span>

#include "engine/cpu/nominations.h"

namespace starsieve::cpu {

// Interpolates the series of one step and bin again, more finely, and gives its error.
using Refiner = std::function<PowerError(std::uint32_t step, int bin, float* series)>;

// The series of 32 bins of one step.
struct Strip {
  std::uint32_t step = 0;
  int first_bin = 0;
  const std::uint16_t* values = nullptr;  // [t][lane]
  PowerError error;
  LaneMask searched = 0;
  LaneMask unknown = 0;  // lanes whose values say nothing
  // The same in single precision, [t][stride]; null if the strip was interpolated.
  const float* floats = nullptr;
  std::size_t stride = 0;
  const Refiner* refiner = nullptr;
};

// The lanes that are bins 1 … length - 1.
constexpr LaneMask searched_lanes(int first_bin, int length) {
  const LaneMask present = length < kStripLanes ? (LaneMask{1} << length) - 1 : ~LaneMask{0};
  return first_bin == 0 ? present & ~LaneMask{1} : present;
}

class Series {
 public:
  explicit Series(const Context& context) : context_(context) {}

  void load(const Strip& strip, int lane);
  RowId id(Kind kind) const { return {step_, static_cast<std::uint32_t>(bin_), kind}; }
  const LengthPlan& shape() const { return context_.tables.plan.of(context_.step(step_)); }
  const float* values() const { return values_.data(); }
  const PowerError& error() const { return error_; }

  // Whether test() holds on values at the step's own rate. Interpolated values are tried first,
  // since computing the series takes a pass over all the samples.
  template <typename Test>
  bool confirms(Test test) {
    if (interpolated_ && !test()) return false;
    if (refiner_ != nullptr) {
      refine();
      if (!test()) return false;
    }
    if (interpolated_) compute();
    return test();
  }

 private:
  void refine();
  void compute();

  Context context_;
  std::uint32_t step_ = 0;
  int bin_ = 0;
  bool interpolated_ = false;
  const Refiner* refiner_ = nullptr;  // until it has been used
  PowerError error_;
  Buffer<float> values_;
};

// In double precision, as a long sum in single precision would drift.
float sum_of(const float* values, int count);

}  // namespace starsieve::cpu
