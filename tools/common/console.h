// The user's terminal: messages and tables scroll by above one progress bar.
#pragma once

#include <cstddef>
#include <cstdio>
#include <mutex>
#include <string>
#include <string_view>

#include "client/lap_timer.h"

namespace starsieve {

// "starsieve: MESSAGE" on standard error, with nothing in it that a terminal would act on.
void print_message(std::string_view message, std::FILE* stream = stderr);

// Any thread may call it.
class Console {
 public:
  explicit Console(bool quiet) : quiet_(quiet) {}
  ~Console() { erase_bar(); }

  void warn(std::string_view message);
  void note(std::string_view message);  // unless quiet
  void show(std::string_view table);    // on standard output, unless quiet
  // `earned` is the part of `fraction_done` that took time in this run.
  void progress(double fraction_done, double earned, std::string_view label);
  void end_progress();

 private:
  void erase_bar();

  const bool quiet_;
  std::mutex mutex_;
  bool bar_shown_ = false;
  LapTimer since_start_;
  LapTimer since_drawn_;
};

// One line, of fewer than `columns` characters.
std::string format_progress(double fraction_done, double earned, double elapsed_seconds,
                            std::string_view label, std::size_t columns);

}  // namespace starsieve
