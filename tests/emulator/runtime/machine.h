// The made-up machine's state, and the frame around every call of the runtime.
#pragma once

#include <cuda_runtime_api.h>

#include <mutex>

#include "tests/emulator/device/launch.h"
#include "tests/emulator/emulator.h"

namespace starsieve::emulator {

// The runtime's interface has no handle to carry it, so it is global.
struct State {
  std::mutex mutex;  // guards all of the emulator
  Machine machine;
  Counters counters;
  std::map<int, unsigned> device_flags;  // by card
};

State& state();

// The calling thread's.
int& current_device();
cudaError_t& last_error();

Fault active_fault(int device = current_device());
int driver_version();

enum class Needs { driver, context };

// Why a call cannot work at present, if it cannot.
cudaError_t obstacle(Needs needs, int device = current_device());

inline cudaError_t remember(cudaError_t error) {
  if (error != cudaSuccess && error != cudaErrorNotReady) last_error() = error;
  return error;
}

template <typename Body>
cudaError_t runtime_call(Body body, Needs needs = Needs::context, int device = current_device()) {
  const std::lock_guard lock(state().mutex);
  const cudaError_t error = obstacle(needs, device);
  return remember(error != cudaSuccess ? error : body());
}

// Frees even on a machine that has failed, so that the next test starts with nothing.
template <typename Body>
cudaError_t releasing_call(Body body) {
  const std::lock_guard lock(state().mutex);
  const cudaError_t own_error = body();
  const cudaError_t error = obstacle(Needs::context);
  return remember(error != cudaSuccess ? error : own_error);
}

}  // namespace starsieve::emulator
