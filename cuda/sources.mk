# Compiled by nvcc, and again by the C++ compiler for the emulator.
CUDA_KERNEL_SOURCES = cuda/kernels.cu
# Compiled once, by the C++ compiler, against the toolkit's headers.
CUDA_HOST_PARTS = \
  cuda/card_screen.cpp cuda/climber.cpp cuda/cuda_screen.cpp cuda/cufft_library.cpp \
  cuda/devices.cpp cuda/finders.cpp cuda/fold_tables.cpp cuda/gaussian_tables.cpp \
  cuda/ladder_plan.cpp cuda/mailbox.cpp cuda/passes.cpp cuda/reply.cpp cuda/runtime.cpp \
  cuda/settling.cpp cuda/sharer.cpp cuda/sharing_plan.cpp cuda/sizing.cpp \
  cuda/spectrum_maker.cpp cuda/stage_clock.cpp cuda/transforms.cpp
# Automake keeps names that end in _HEADERS for itself.
CUDA_HEADER_FILES = \
  cuda/coarse_autocorrs.cuh cuda/coarse_spikes.cuh cuda/dechirp.cuh cuda/fold_launch.cuh \
  cuda/fold_packed.cuh cuda/fold_plain.cuh cuda/gaussians.cuh cuda/interpolation.cuh \
  cuda/nominate.cuh cuda/pulses.cuh cuda/row_reduction.cuh cuda/rungs.cuh cuda/segments.cuh \
  cuda/shared_sources.cuh cuda/spectra.cuh cuda/suspects.cuh \
  cuda/card_screen.h cuda/climber.h cuda/cufft_library.h cuda/devices.h cuda/evenness.h \
  cuda/finders.h cuda/fold_tables.h cuda/gaussian_tables.h cuda/kernels.h cuda/ladder_kernels.h \
  cuda/ladder_plan.h cuda/mailbox.h cuda/pass.h cuda/passes.h cuda/reply.h cuda/runtime.h \
  cuda/settling.h cuda/sharer.h cuda/sharing_kernels.h cuda/sharing_plan.h cuda/sizing.h \
  cuda/spectrum_maker.h cuda/stage_clock.h cuda/tap_table.h cuda/transforms.h
# GoogleTest sources (.cpp), linked once with the emulator and once with the real runtime.
CUDA_TEST_SOURCES = \
  tests/cuda/harness.h tests/cuda/kernels_fixture.h tests/cuda/screen_test.cpp \
  tests/cuda/shortcut_test.cpp
# Those that use tests/emulator/emulator.h, and so are linked with the emulator alone.
CUDA_EMULATED_TEST_SOURCES = tests/cuda/machine_test.cpp
