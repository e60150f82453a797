// How much of the survey's search is done, shown as a bar with the time left.
#pragma once

#include <mutex>
#include <optional>
#include <string>

#include "tools/common/console.h"

namespace starsieve::survey {

// Work is counted in samples. Any thread may call it.
class Meter {
 public:
  // With a pipe among the recordings there is no total, and only the label is shown.
  Meter(Console& console, std::optional<double> total) : console_(console), total_(total) {}

  void skip(double samples);  // that an earlier run has searched
  void add(double samples);
  void set_label(std::string label);

 private:
  void show() const;

  Console& console_;
  const std::optional<double> total_;
  std::mutex mutex_;
  double skipped_ = 0;
  double earned_ = 0;
  std::string label_;
};

}  // namespace starsieve::survey
