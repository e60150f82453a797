// The linker's --wrap sends the program's calls of the dynamic loader here, so that the code that
// looks for cuFFT is the same as on a real host.
#include <cufft.h>

#include <string_view>
#include <utility>

#include "tests/emulator/runtime/machine.h"

namespace {

char emulated_cufft;  // its address is the handle
thread_local const char* loader_error = nullptr;

void* cufft_function(std::string_view name) {
#define STARSIEVE_EXPORT(function) \
  if (name == #function) return reinterpret_cast<void*>(function)
  STARSIEVE_EXPORT(cufftCreate);
  STARSIEVE_EXPORT(cufftDestroy);
  STARSIEVE_EXPORT(cufftEstimate1d);
  STARSIEVE_EXPORT(cufftExecC2C);
  STARSIEVE_EXPORT(cufftExecC2R);
  STARSIEVE_EXPORT(cufftExecR2C);
  STARSIEVE_EXPORT(cufftGetSize);
  STARSIEVE_EXPORT(cufftGetVersion);
  STARSIEVE_EXPORT(cufftMakePlan1d);
  STARSIEVE_EXPORT(cufftMakePlanMany);
  STARSIEVE_EXPORT(cufftMakePlanMany64);
  STARSIEVE_EXPORT(cufftPlan1d);
  STARSIEVE_EXPORT(cufftPlanMany);
  STARSIEVE_EXPORT(cufftSetAutoAllocation);
  STARSIEVE_EXPORT(cufftSetStream);
  STARSIEVE_EXPORT(cufftSetWorkArea);
#undef STARSIEVE_EXPORT
  loader_error = "the emulated cuFFT lacks this function";
  return nullptr;
}

}  // namespace

extern "C" {

void* __real_dlopen(const char* path, int flags);
void* __real_dlsym(void* library, const char* name);
int __real_dlclose(void* library);
const char* __real_dlerror();

void* __wrap_dlopen(const char* path, int flags) {
  using namespace starsieve::emulator;
  const std::string_view whole = path != nullptr ? path : "";
  if (!whole.substr(whole.rfind('/') + 1).starts_with("libcufft.so")) {
    return __real_dlopen(path, flags);
  }
  const std::lock_guard lock(state().mutex);
  if (active_fault() != Fault::no_cufft) return &emulated_cufft;
  loader_error = "the made-up machine has no such file";
  return nullptr;
}

void* __wrap_dlsym(void* library, const char* name) {
  return library == &emulated_cufft ? cufft_function(name) : __real_dlsym(library, name);
}

int __wrap_dlclose(void* library) {
  return library == &emulated_cufft ? 0 : __real_dlclose(library);
}

const char* __wrap_dlerror() {
  return loader_error != nullptr ? std::exchange(loader_error, nullptr) : __real_dlerror();
}

}  // extern "C"
