// How tests set up the made-up machine and see what was asked of it. README.md describes both.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace starsieve::emulator {

enum class Fault {
  none,
  wrong_peaks,    // every transform comes out 1.5 times too large
  nan,            // every transform comes out as NaN
  zeros,          // every transform comes out as zeros
  nothing,        // kernels and transforms do nothing, though copies and fills go on
  blank_shared,   // dynamic shared memory turns to zeros at each barrier
  out_of_memory,  // allocations, plans and launches fail
  lost,           // every call fails, as when a card falls off the bus
  busy,           // the card is listed, but another process has it to itself
  no_driver,
  old_driver,
  unsupported,  // the cards are older than any embedded target
  no_cufft,     // the library cannot be opened
};

struct Card {
  int capability = 0;  // 86 for sm_86; 0 for the lowest target that the build embeds
  std::size_t memory_mb = 1024;
};

struct Machine {
  std::vector<Card> cards = {Card{}};
  int driver_version = 0;  // 12040 for CUDA 12.4; 0 for the runtime's own
  Fault fault = Fault::none;
  std::uint64_t fault_from_launch = 0;  // counted from 1; 0 for from the start
  std::string idle_kernel = {};         // one that does nothing, by its name
  bool skip_bodies = false;             // check and count, but compute nothing
  std::optional<int> faulty_card = {};  // the one that has the fault, if not all
  std::uint32_t seed = 1;               // of the order in which blocks run
};

// The launches of one kernel, inside one NVTX range, that had the same number of threads.
struct LaunchCount {
  std::string kernel;  // demangled, without namespaces or parameters
  std::string range;   // the innermost one open at the launch
  std::uint64_t threads_each = 0;
  std::uint64_t launches = 0;
};

struct Counters {
  std::uint64_t launches = 0;     // of kernels, and one for each call that runs a cuFFT plan
  std::uint64_t transforms = 0;   // those calls alone
  std::uint64_t plans = 0;        // of cuFFT, ever made
  std::uint64_t allocations = 0;  // of device memory, ever made
  std::uint64_t threads = 0;
  std::uint64_t waits = 0;           // by the host, explicit or implied
  std::uint64_t spinning_waits = 0;  // of those, the ones that would keep a core busy
  std::uint64_t bytes_to_device = 0;
  std::uint64_t bytes_to_host = 0;
  std::uint64_t device_bytes = 0;  // allocated now
  std::uint64_t peak_device_bytes = 0;
  std::vector<LaunchCount> by_kernel;
  std::map<int, std::uint64_t> launches_by_card;  // of kernels
};

// Swaps the machine, clears errors and zeroes the counters. Free what was allocated first.
void reset(const Machine& machine = {});
// Starts a fault now, or ends it.
void set_fault(Fault fault);
Counters counters();

}  // namespace starsieve::emulator
