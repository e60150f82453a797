#include "tests/emulator/runtime/machine.h"

#include <cstdlib>

#include "tests/emulator/runtime/environment.h"
#include "tests/emulator/runtime/streams.h"

namespace starsieve::emulator {

State& state() {
  // Never destroyed, since the destructors of other statics may still call the runtime.
  static State& the_state = []() -> State& {
    auto* made = new State;
    made->machine = machine_from_environment();
    std::atexit([] { write_counters_if_asked(state().counters); });
    return *made;
  }();
  return the_state;
}

int& current_device() {
  thread_local int device = 0;
  return device;
}

cudaError_t& last_error() {
  thread_local cudaError_t error = cudaSuccess;
  return error;
}

Fault active_fault(int device) {
  const Machine& machine = state().machine;
  if (machine.faulty_card.value_or(device) != device) return Fault::none;
  return state().counters.launches >= machine.fault_from_launch ? machine.fault : Fault::none;
}

int driver_version() {
  if (active_fault() == Fault::no_driver) return 0;
  if (active_fault() == Fault::old_driver) return (CUDART_VERSION / 1000 - 1) * 1000 + 40;
  return state().machine.driver_version != 0 ? state().machine.driver_version : CUDART_VERSION;
}

cudaError_t obstacle(Needs needs, int device) {
  if (driver_version() / 1000 < CUDART_VERSION / 1000) return cudaErrorInsufficientDriver;
  if (state().machine.cards.empty()) return cudaErrorNoDevice;
  // The driver goes on listing its cards when one of them fails.
  if (needs == Needs::driver && state().machine.faulty_card) return cudaSuccess;
  if (active_fault(device) == Fault::lost) return cudaErrorLaunchFailure;
  if (active_fault(device) == Fault::busy && needs == Needs::context)
    return cudaErrorDevicesUnavailable;
  return cudaSuccess;
}

void reset(const Machine& machine) {
  const std::lock_guard lock(state().mutex);
  drop_queued_work();
  const std::uint64_t allocated = state().counters.device_bytes;
  state().machine = machine;
  state().counters = {};
  state().counters.device_bytes = state().counters.peak_device_bytes = allocated;
  state().device_flags.clear();
  current_device() = 0;
  last_error() = cudaSuccess;
}

void set_fault(Fault fault) {
  const std::lock_guard lock(state().mutex);
  state().machine.fault = fault;
  state().machine.fault_from_launch = 0;
}

Counters counters() {
  const std::lock_guard lock(state().mutex);
  return state().counters;
}

}  // namespace starsieve::emulator

cudaError_t cudaPeekAtLastError() { return starsieve::emulator::last_error(); }

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  starsieve::emulator::last_error() = cudaSuccess;
  return error;
}
