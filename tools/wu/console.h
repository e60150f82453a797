// What starsieve-wu says on stderr while it works.
#pragma once

#include <chrono>
#include <optional>
#include <string_view>

namespace starsieve::wu {

class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { clear(); }

  void error(std::string_view message);
  void warn(std::string_view message);
  // One line that is redrawn, and only on a terminal. `fraction` is absent if the end is unknown.
  void progress(std::optional<double> fraction, std::string_view status);
  void clear() noexcept;

 private:
  using Clock = std::chrono::steady_clock;

  bool terminal_;
  bool drawn_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_drawing_ = start_;
};

}  // namespace starsieve::wu
