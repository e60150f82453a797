// cuFFT, opened when it is first needed, so that the program starts on a host without it.
#pragma once

#include <cufft.h>

#include <string>

namespace starsieve::gpu {

struct CufftLibrary {
  // Looks beside the program, in the toolkit that built it, then on the loader's path. Throws
  // ScreenFailure (unavailable). The library is never closed, as it has handlers to run at exit.
  CufftLibrary();

  std::string path;
  decltype(&cufftCreate) create = nullptr;
  decltype(&cufftDestroy) destroy = nullptr;
  decltype(&cufftSetAutoAllocation) set_auto_allocation = nullptr;
  decltype(&cufftMakePlan1d) make_plan = nullptr;
  decltype(&cufftSetStream) set_stream = nullptr;
  decltype(&cufftSetWorkArea) set_work_area = nullptr;
  decltype(&cufftExecC2C) execute = nullptr;
};

}  // namespace starsieve::gpu
