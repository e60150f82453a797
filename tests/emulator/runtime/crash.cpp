#include "tests/emulator/runtime/crash.h"

#include <csignal>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "tests/emulator/device/launch.h"
#include "tests/emulator/runtime/memory.h"

namespace starsieve::emulator {
namespace {

thread_local const char* running_kernel = nullptr;

// The program is lost anyway, so it does not matter that printing is unsafe in a handler.
void on_segmentation_fault(int signal, siginfo_t* info, void* /*context*/) {
  if (running_kernel != nullptr) die("illegal address %p", info->si_addr);
  if (place_of(info->si_addr, 1) == Place::device) die("the host touched device memory");
  std::raise(signal);
}

}  // namespace

void set_running_kernel(const char* name) { running_kernel = name; }

void explain_crashes() {
  struct sigaction action {};
  if (sigaction(SIGSEGV, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
  action.sa_sigaction = on_segmentation_fault;
  action.sa_flags = SA_SIGINFO | SA_RESETHAND;
  sigaction(SIGSEGV, &action, nullptr);
}

void die(const char* format, ...) {
  std::fputs("CUDA emulator: ", stderr);
  if (running_kernel != nullptr) {
    std::fprintf(stderr, "%s, block (%u,%u,%u), thread (%u,%u,%u): ", running_kernel, blockIdx.x,
                 blockIdx.y, blockIdx.z, threadIdx.x, threadIdx.y, threadIdx.z);
  }
  std::va_list arguments;
  va_start(arguments, format);
  std::vfprintf(stderr, format, arguments);
  va_end(arguments);
  std::fputc('\n', stderr);
  std::abort();
}

}  // namespace starsieve::emulator
