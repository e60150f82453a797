// Times each technique of the CPU screen at production sizes, beside its plain alternative.
//
//   make kernel_bench && ./kernel_bench [--benchmark_filter=fold] [SIMD_TARGET]
#include <benchmark/benchmark.h>

#include <cstdio>

#include "engine/base/workunit_header.h"
#include "engine/cpu/simd_targets.h"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const bool names_target = argc == 2 && argv[1][0] != '-';
  if (!names_target && benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  try {
    if (names_target) starsieve::use_simd_target(argv[1]);
  } catch (const starsieve::InputError& error) {
    std::fprintf(stderr, "kernel_bench: %s\n", error.what());
    return 2;
  }
  benchmark::AddCustomContext("SIMD target", starsieve::simd_target_in_use());
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
