# Compiled by nvcc, and again by the C++ compiler for the emulator.
CUDA_KERNEL_SOURCES = \
  cuda/kernels/coarse_autocorrs.cu \
  cuda/kernels/coarse_spikes.cu \
  cuda/kernels/dechirp.cu \
  cuda/kernels/gaussians.cu \
  cuda/kernels/interpolation.cu \
  cuda/kernels/pulses.cu \
  cuda/kernels/rungs.cu \
  cuda/kernels/segments.cu \
  cuda/kernels/shared_sources.cu \
  cuda/kernels/spectra.cu \
  cuda/kernels/suspects.cu \
  cuda/kernels/tone_spectra.cu \
  cuda/kernels/tone_tree.cu
# Compiled once, by the C++ compiler, against the toolkit's headers.
CUDA_HOST_SOURCES = \
  cuda/card_pool.cpp \
  cuda/card_screen.cpp \
  cuda/card_tone_screen.cpp \
  cuda/cuda_screen.cpp \
  cuda/plan/ladder_plan.cpp \
  cuda/plan/passes.cpp \
  cuda/plan/recheck.cpp \
  cuda/plan/reply.cpp \
  cuda/plan/sharing_plan.cpp \
  cuda/plan/sizing.cpp \
  cuda/plan/tone_sizing.cpp \
  cuda/runtime/batch_buffers.cpp \
  cuda/runtime/cufft_library.cpp \
  cuda/runtime/devices.cpp \
  cuda/runtime/fft_plans.cpp \
  cuda/runtime/memory_pool.cpp \
  cuda/runtime/runtime.cpp \
  cuda/runtime/stage_clock.cpp \
  cuda/runtime/transforms.cpp \
  cuda/runtime/workspace.cpp \
  cuda/stages/finder_stage.cpp \
  cuda/stages/fold_tables.cpp \
  cuda/stages/gaussian_tables.cpp \
  cuda/stages/interpolation_stage.cpp \
  cuda/stages/ladder_stage.cpp \
  cuda/stages/spectrum_stage.cpp
# Automake keeps names that end in _HEADERS for itself.
CUDA_HEADER_FILES = \
  cuda/card_pool.h \
  cuda/card_screen.h \
  cuda/card_tone_screen.h \
  cuda/cuda_screen.h \
  cuda/kernels/column.cuh \
  cuda/kernels/fold_packed.cuh \
  cuda/kernels/fold_plain.cuh \
  cuda/kernels/fold_tile.cuh \
  cuda/kernels/gaussian_fit.cuh \
  cuda/kernels/kernels.h \
  cuda/kernels/ladder_kernels.h \
  cuda/kernels/launch.cuh \
  cuda/kernels/nominate.cuh \
  cuda/kernels/parseval.cuh \
  cuda/kernels/pass.h \
  cuda/kernels/row_reduction.cuh \
  cuda/kernels/rungs.cuh \
  cuda/kernels/sharing_kernels.h \
  cuda/kernels/tone_kernels.h \
  cuda/kernels/turn.cuh \
  cuda/kernels/warp.cuh \
  cuda/plan/card.h \
  cuda/plan/ladder_plan.h \
  cuda/plan/passes.h \
  cuda/plan/recheck.h \
  cuda/plan/reply.h \
  cuda/plan/sharing_plan.h \
  cuda/plan/sizing.h \
  cuda/plan/tone_sizing.h \
  cuda/runtime/batch_buffers.h \
  cuda/runtime/cufft_library.h \
  cuda/runtime/devices.h \
  cuda/runtime/fft_plans.h \
  cuda/runtime/memory_pool.h \
  cuda/runtime/runtime.h \
  cuda/runtime/stage_clock.h \
  cuda/runtime/tap_table.h \
  cuda/runtime/transforms.h \
  cuda/runtime/workspace.h \
  cuda/stages/finder_stage.h \
  cuda/stages/fold_tables.h \
  cuda/stages/gaussian_tables.h \
  cuda/stages/interpolation_stage.h \
  cuda/stages/ladder_stage.h \
  cuda/stages/spectrum_stage.h
# GoogleTest sources (.cpp), linked once with the emulator and once with the real runtime.
CUDA_TEST_SOURCES = \
  tests/cuda/harness.h tests/cuda/kernels_fixture.h tests/cuda/margin_test.cpp \
  tests/cuda/screen_test.cpp tests/cuda/shortcut_test.cpp tests/cuda/tone_screen_test.cpp
# Those that use tests/emulator/emulator.h, and so are linked with the emulator alone.
CUDA_EMULATED_TEST_SOURCES = \
  tests/cuda/card_pool_test.cpp tests/cuda/machine_test.cpp tests/cuda/tone_machine_test.cpp
