// Measuring an error, and holding a statistical margin to six standard deviations of it.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>

namespace starsieve {

class Moments {
 public:
  void add(double value) {
    ++count_;
    sum_ += value;
    squares_ += value * value;
    lowest_ = std::min(lowest_, value);
    highest_ = std::max(highest_, value);
  }

  int count() const { return count_; }
  double mean() const { return sum_ / count_; }
  double rms() const { return std::sqrt(squares_ / count_); }
  double deviation() const { return std::sqrt(squares_ / count_ - mean() * mean()); }
  double lowest() const { return lowest_; }
  double worst() const { return std::max(-lowest_, highest_); }

 private:
  int count_ = 0;
  double sum_ = 0;
  double squares_ = 0;
  double lowest_ = std::numeric_limits<double>::infinity();
  double highest_ = -lowest_;
};

// With --gtest_output=json, these two show their figures.

// For errors of either sign. Their bias counts toward σ.
inline void expect_six_sigmas(const std::string& name, double margin, const Moments& errors) {
  const std::string figures =
      fmt::format("margin {:.3g}, sigma {:.3g}, worst {:.3g} of {}: {:.1f} sigmas", margin,
                  errors.rms(), errors.worst(), errors.count(), margin / errors.rms());
  testing::Test::RecordProperty(name, figures);
  EXPECT_GE(margin, 6 * errors.rms()) << name << ": " << figures;
  EXPECT_GE(margin, errors.worst()) << name << ": " << figures;
}

// For what is left between a bound and the true value. Its mean is the margin.
inline void expect_six_sigmas_of_headroom(const std::string& name, const Moments& headroom) {
  const std::string figures =
      fmt::format("margin {:.3g}, sigma {:.3g}, worst {:.3g} of {}: {:.1f} sigmas", headroom.mean(),
                  headroom.deviation(), headroom.mean() - headroom.lowest(), headroom.count(),
                  headroom.mean() / headroom.deviation());
  testing::Test::RecordProperty(name, figures);
  EXPECT_GE(headroom.mean(), 6 * headroom.deviation()) << name << ": " << figures;
  EXPECT_GE(headroom.lowest(), 0) << name << ": " << figures;
}

}  // namespace starsieve
