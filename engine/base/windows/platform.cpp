#include "engine/base/platform.h"

#include <io.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>

#include "engine/base/stopwatch.h"
#include "engine/base/threads.h"
#include "engine/base/windows/calls.h"

namespace starsieve {
namespace {

// Windows hands a console's handler no state of ours.
std::atomic<int> pending_signal = 0;

BOOL WINAPI on_console_event(DWORD event) {
  if (event == CTRL_LOGOFF_EVENT) return TRUE;  // a service's tasks hear of every user's
  const bool from_keyboard = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
  pending_signal = from_keyboard ? SIGINT : SIGTERM;
  // When the window closes or the system shuts down, the process ends as soon as this returns.
  if (!from_keyboard) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

std::size_t usable_cores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
  if (allowed != 0) return std::popcount(allowed);
  return std::max<DWORD>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
}

std::optional<std::size_t> terminal_columns() {
  const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  // Before Windows 10, a console knows no escape sequences.
  if (!GetConsoleMode(console, &mode) ||
      !SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) ||
      !GetConsoleScreenBufferInfo(console, &screen)) {
    return std::nullopt;
  }
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

bool is_standard_output(const std::filesystem::path& path) { return path == "-"; }

std::FILE* duplicate_standard_error() {
  const int copy = _dup(_fileno(stderr));
  return copy < 0 ? nullptr : _fdopen(copy, "wb");
}

bool is_host_trouble(int error_number) {
  return error_number == EIO || error_number == ENOMEM || error_number == ENFILE;
}

StopSignals::StopSignals(RunControl& control)
    : listener_(start_thread([this, &control] { listen(control); })) {
  SetConsoleCtrlHandler(on_console_event, TRUE);
}

StopSignals::~StopSignals() {
  closing_ = true;
  listener_.join();
}

void StopSignals::listen(RunControl& control) {
  constexpr int kSignalled = 128;  // plus the number, as a shell reports a death by signal
  Stopwatch since_first;
  for (; !closing_; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
    const int number = pending_signal.exchange(0);
    if (number == 0) continue;
    if (received_ == 0) {
      received_ = number;
      since_first.lap();
      control.request_stop();
    } else if (since_first.seconds() > kPatienceSeconds) {
      std::_Exit(kSignalled + number);
    }
  }
}

}  // namespace starsieve
