# Compiled by nvcc, and again by the C++ compiler for the emulator.
CUDA_KERNEL_SOURCES =
# Compiled once, by the C++ compiler, against the toolkit's headers.
CUDA_HOST_SOURCES =
# Automake keeps names that end in _HEADERS for itself.
CUDA_HEADER_FILES =
# GoogleTest sources (.cpp), linked once with the emulator and once with the real runtime.
CUDA_TEST_SOURCES =
# Those that use tests/emulator/emulator.h, and so are linked with the emulator alone.
CUDA_EMULATED_TEST_SOURCES =
