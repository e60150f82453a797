// Starting a thread, with an error that says so if the system refuses.
#pragma once

#include <future>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <utility>

namespace starsieve {

class CannotStartThread : public std::runtime_error {
 public:
  explicit CannotStartThread(const std::system_error& cause)
      : std::runtime_error("cannot start a thread (" + cause.code().message() +
                           "): the limit on processes or on memory is too low for so many") {}
};

template <typename Work>
std::thread start_thread(Work work) {
  try {
    return std::thread(std::move(work));
  } catch (const std::system_error& cause) {
    throw CannotStartThread(cause);
  }
}

// For work that returns a value or throws.
template <typename Work>
auto start_async(Work work) {
  try {
    return std::async(std::launch::async, std::move(work));
  } catch (const std::system_error& cause) {
    throw CannotStartThread(cause);
  }
}

}  // namespace starsieve
