#include "tools/common/console.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "engine/base/platform.h"
#include "formats/text.h"

namespace starsieve {
namespace {

std::string time_left(double seconds) {
  const auto whole = static_cast<long>(std::ceil(std::min(seconds, 1e9)));
  if (whole < 60) return fmt::format("{} s left", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s left", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min left", whole / 3600, whole / 60 % 60);
}

}  // namespace

void print_message(std::string_view program, std::string_view message, std::FILE* stream) {
  std::string text;
  for (std::size_t start = 0; start < message.size();) {
    const std::size_t end = std::min(message.find('\n', start), message.size());
    // Further lines are indented, so that none can pass for a message of its own.
    text += start == 0 ? fmt::format("{}: ", program) : "  ";
    text += printable(message.substr(start, end - start));
    text += '\n';
    start = end + 1;
  }
  std::fputs(text.c_str(), stream);
}

void Console::say(std::string_view message) {
  const std::lock_guard lock(mutex_);
  erase_bar();
  print_message(program_, message);
}

void Console::warn(std::string_view message) { say(fmt::format("warning: {}", message)); }

void Console::note(std::string_view message) {
  if (!quiet_) say(message);
}

void Console::show(std::string_view table) {
  if (quiet_) return;
  const std::lock_guard lock(mutex_);
  erase_bar();
  std::fwrite(table.data(), 1, table.size(), stdout);
  std::fflush(stdout);
}

void Console::progress(double fraction_done, double earned, std::string_view label) {
  draw([&](std::size_t columns) {
    return format_progress(fraction_done, earned, since_start_.seconds(), label, columns);
  });
}

void Console::status(std::string_view text) {
  draw([&](std::size_t columns) { return std::string(text.substr(0, columns - 1)); });
}

void Console::draw(const std::function<std::string(std::size_t)>& make_line) {
  constexpr double kRedrawSeconds = 0.1;
  const std::lock_guard lock(mutex_);
  if (quiet_ || (bar_shown_ && since_drawn_.seconds() < kRedrawSeconds)) return;
  const auto columns = terminal_columns();
  if (!columns) return;
  std::fprintf(stderr, "\r%s\033[K", make_line(*columns).c_str());
  bar_shown_ = true;
  since_drawn_.lap();
}

void Console::end_progress() {
  const std::lock_guard lock(mutex_);
  erase_bar();
}

void Console::erase_bar() {
  if (bar_shown_) std::fputs("\r\033[K", stderr);
  bar_shown_ = false;
}

std::string format_progress(double fraction_done, double earned, double elapsed_seconds,
                            std::string_view label, std::size_t columns) {
  const std::size_t text_room = 32 + label.size();
  constexpr std::size_t kWidestBar = 40;
  const double fraction = std::clamp(fraction_done, 0.0, 1.0);
  std::string line;
  if (columns > text_room + 4) {
    const std::size_t width = std::min(columns - text_room, kWidestBar);
    line = fmt::format("[{:-<{}}] ", std::string(fraction * width, '#'), width);
  }
  line += fmt::format("{:5.1f}%", 100 * fraction);
  if (!label.empty()) line += fmt::format("  {}", label);
  if (earned > 0 && elapsed_seconds >= 1) {
    line += "  " + time_left(elapsed_seconds * (1 - fraction) / earned);
  }
  return line.substr(0, columns - 1);
}

}  // namespace starsieve
