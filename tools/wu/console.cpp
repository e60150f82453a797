#include "tools/wu/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <string>

#include "client/formats/text.h"

namespace starsieve::wu {

Console::Console() : terminal_(isatty(STDERR_FILENO) != 0) {}

void Console::error(std::string_view message) {
  clear();
  std::fputs(fmt::format("starsieve-wu: {}\n", printable(message)).c_str(), stderr);
}

void Console::warn(std::string_view message) { error(fmt::format("warning: {}", message)); }

void Console::progress(std::optional<double> fraction, std::string_view status) {
  constexpr int kBarWidth = 20;
  const Clock::time_point now = Clock::now();
  if (!terminal_ || now < next_drawing_) return;
  next_drawing_ = now + std::chrono::milliseconds(200);

  std::string line(status);
  if (fraction) {
    const double done = std::clamp(*fraction, 1e-6, 1.0);
    const double left = std::chrono::duration<double>(now - start_).count() * (1 - done) / done;
    line = fmt::format("[{:<{}}] {:3.0f}%  {}, {:.0f} s left",
                       std::string(static_cast<std::size_t>(done * kBarWidth), '#'), kBarWidth,
                       100 * done, status, left);
  }
  fmt::print(stderr, "\r{}\033[K", line);
  drawn_ = true;
}

void Console::clear() noexcept {
  if (drawn_) std::fputs("\r\033[K", stderr);
  drawn_ = false;
}

}  // namespace starsieve::wu
