#include "tools/survey/meter.h"

namespace starsieve::survey {

void Meter::skip(double samples) {
  const std::lock_guard lock(mutex_);
  skipped_ += samples;
}

void Meter::add(double samples) {
  const std::lock_guard lock(mutex_);
  earned_ += samples;
  show();
}

void Meter::set_label(std::string label) {
  const std::lock_guard lock(mutex_);
  label_ = std::move(label);
  show();
}

void Meter::show() const {
  if (!total_ || *total_ <= 0) return console_.status(label_);
  console_.progress((skipped_ + earned_) / *total_, earned_ / *total_, label_);
}

}  // namespace starsieve::survey
