// The user's terminal: messages and tables scroll by above one progress bar.
#pragma once

#include <cstddef>
#include <cstdio>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "engine/base/stopwatch.h"

namespace starsieve {

// "PROGRAM: MESSAGE" on standard error, with nothing in it that a terminal would act on.
void print_message(std::string_view program, std::string_view message, std::FILE* stream = stderr);

// Any thread may call it.
class Console {
 public:
  explicit Console(std::string_view program, bool quiet = false)
      : program_(program), quiet_(quiet) {}
  ~Console() { erase_bar(); }

  void say(std::string_view message);
  void warn(std::string_view message);  // "warning: MESSAGE"
  void note(std::string_view message);  // unless quiet
  void show(std::string_view table);    // on standard output, unless quiet
  // `earned` is the part of `fraction_done` that took time in this run.
  void progress(double fraction_done, double earned, std::string_view label);
  // In place of the bar, where the end is unknown.
  void status(std::string_view text);
  void end_progress();

 private:
  // `make_line` is given the width of the terminal.
  void draw(const std::function<std::string(std::size_t)>& make_line);
  void erase_bar();

  const std::string program_;
  const bool quiet_;
  std::mutex mutex_;
  bool bar_shown_ = false;
  Stopwatch since_start_;
  Stopwatch since_drawn_;
};

// One line, of fewer than `columns` characters.
std::string format_progress(double fraction_done, double earned, double elapsed_seconds,
                            std::string_view label, std::size_t columns);

}  // namespace starsieve
