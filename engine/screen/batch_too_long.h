// How a screen gives a batch back, so that progress is saved every few seconds.
#pragma once

#include <exception>

namespace starsieve {

// Thrown by collect(), where the data make a batch far costlier than the screen had expected. The
// screen then holds no batch, and its batch_end() has come nearer.
class BatchTooLong : public std::exception {
 public:
  const char* what() const noexcept override { return "the batch would take too long"; }
};

}  // namespace starsieve
