emulator_PARTS = \
  tests/emulator/runtime/block.cpp tests/emulator/runtime/cards.cpp \
  tests/emulator/runtime/copies.cpp tests/emulator/runtime/crash.cpp \
  tests/emulator/runtime/cufft.cpp tests/emulator/runtime/environment.cpp \
  tests/emulator/runtime/errors.cpp tests/emulator/runtime/kernels.cpp \
  tests/emulator/runtime/loader.cpp tests/emulator/runtime/machine.cpp \
  tests/emulator/runtime/mapping.cpp tests/emulator/runtime/memory.cpp \
  tests/emulator/runtime/nvtx.cpp tests/emulator/runtime/streams.cpp \
  tests/emulator/runtime/symbols.cpp tests/emulator/runtime/textures.cpp \
  tests/emulator/runtime/transform.cpp
emulator_test_PARTS = tests/emulator/kernel_test.cpp tests/emulator/runtime_test.cpp
EXTRA_DIST += $(emulator_PARTS) $(emulator_test_PARTS) tests/emulator/README.md tests/emulator/planted.cu

# Each kernel file is compiled for the emulator in three ways. The sanitizers need to see only the
# kernels, so the rest of each program is linked as it was built.
EMULATED_COMPILE = $(CXX) $(DEFS) -I. $(AM_CPPFLAGS) $(CUDA_CPPFLAGS) $(CPPFLAGS) $(AM_CXXFLAGS) \
  -fno-strict-aliasing -Wno-unknown-pragmas $(CXXFLAGS) -MMD -MP -c -o $@ \
  -include $(top_srcdir)/tests/emulator/device.h -x c++ $<
KERNEL_ASAN_FLAGS = -fsanitize=address,alignment,bounds,shift -fno-sanitize-recover=all
KERNEL_TSAN_FLAGS = -fsanitize=thread

%.emulated.o: %.cu
	@$(MKDIR_P) $(@D)
	$(AM_V_CXX)$(EMULATED_COMPILE)
%.asan.o: %.cu
	@$(MKDIR_P) $(@D)
	$(AM_V_CXX)$(EMULATED_COMPILE) -O1 -g1 $(KERNEL_ASAN_FLAGS)
%.tsan.o: %.cu
	@$(MKDIR_P) $(@D)
	$(AM_V_CXX)$(EMULATED_COMPILE) -O1 -g1 $(KERNEL_TSAN_FLAGS)

EMULATED_STEMS = $(CUDA_KERNEL_SOURCES:.cu=) tests/emulator/planted
EMULATED_OBJECTS = $(EMULATED_STEMS:=.emulated.o) $(EMULATED_STEMS:=.asan.o) $(EMULATED_STEMS:=.tsan.o)
CLEANFILES += $(EMULATED_OBJECTS) $(EMULATED_OBJECTS:.o=.d)
-include $(EMULATED_OBJECTS:.o=.d)

if HAVE_EMULATOR
noinst_LIBRARIES += libemulator.a libcudaemulated.a
libemulator_a_SOURCES = \
  tests/emulator/device.h tests/emulator/emulator.h \
  tests/emulator/device/atomics.h tests/emulator/device/float_intrinsics.h \
  tests/emulator/device/half_intrinsics.h tests/emulator/device/integer_intrinsics.h \
  tests/emulator/device/launch.h tests/emulator/device/simd_intrinsics.h \
  tests/emulator/device/sync.h tests/emulator/device/textures.h \
  tests/emulator/runtime/block.h tests/emulator/runtime/cards.h tests/emulator/runtime/crash.h \
  tests/emulator/runtime/environment.h tests/emulator/runtime/fiber.h \
  tests/emulator/runtime/machine.h tests/emulator/runtime/mapping.h \
  tests/emulator/runtime/memory.h tests/emulator/runtime/nvtx.h \
  tests/emulator/runtime/sanitizers.h tests/emulator/runtime/streams.h \
  tests/emulator/runtime/symbols.h tests/emulator/runtime/transform.h
nodist_libemulator_a_SOURCES = emulator_parts.cpp
libemulator_a_CPPFLAGS = $(AM_CPPFLAGS) $(CUDA_CPPFLAGS)

libcudaemulated_a_SOURCES =
libcudaemulated_a_LIBADD = $(libcudascreen_a_OBJECTS) $(CUDA_KERNEL_SOURCES:.cu=.emulated.o) \
  $(libemulator_a_OBJECTS)
libcudaemulated_a_DEPENDENCIES = $(libcudaemulated_a_LIBADD)

noinst_PROGRAMS += starsieve-emulated
starsieve_emulated_SOURCES = client/main.cpp
starsieve_emulated_LDADD = $(WORKER_ARCHIVES) libcudaemulated.a $(CORE_ARCHIVES) \
  $(WORKER_LIBS) $(EMULATOR_LIBS)

EXTRA_PROGRAMS += planted_asan planted_tsan
planted_asan_SOURCES =
planted_asan_LDADD = tests/emulator/planted.asan.o libemulator.a $(EMULATOR_LIBS)
planted_asan_LINK = $(CXXLINK) $(KERNEL_ASAN_FLAGS)
planted_tsan_SOURCES =
planted_tsan_LDADD = tests/emulator/planted.tsan.o libemulator.a $(EMULATOR_LIBS)
planted_tsan_LINK = $(CXXLINK) $(KERNEL_TSAN_FLAGS)

if HAVE_GTEST
check_PROGRAMS += emulator_test
emulator_test_SOURCES = tests/emulator/fixture.h
nodist_emulator_test_SOURCES = emulator_test_parts.cpp
emulator_test_CPPFLAGS = $(TEST_CPPFLAGS) $(CUDA_CPPFLAGS)
emulator_test_CXXFLAGS = $(TEST_CXXFLAGS)
emulator_test_LDADD = libemulator.a $(EMULATOR_LIBS) $(GTEST_LIBS)

EXTRA_LIBRARIES += libcudaemulatedtests.a
libcudaemulatedtests_a_SOURCES = $(CUDA_EMULATED_TEST_SOURCES)
libcudaemulatedtests_a_CPPFLAGS = $(TEST_CPPFLAGS) $(CUDA_CPPFLAGS)
libcudaemulatedtests_a_CXXFLAGS = $(TEST_CXXFLAGS)

check_PROGRAMS += cuda_test
cuda_test_SOURCES =
cuda_test_DEPENDENCIES = $(libcudatests_a_OBJECTS) $(libcudaemulatedtests_a_OBJECTS) \
  libcudaemulated.a $(CORE_ARCHIVES)
cuda_test_LDADD = $(cuda_test_DEPENDENCIES) $(KERNEL_TEST_LIBS) $(EMULATOR_LIBS)
cuda_test_LINK = $(CXXLINK)

EXTRA_PROGRAMS += cuda_test_asan cuda_test_tsan
cuda_test_asan_SOURCES =
cuda_test_asan_DEPENDENCIES = $(libcudatests_a_OBJECTS) $(CUDA_KERNEL_SOURCES:.cu=.asan.o) \
  libcudaemulated.a $(CORE_ARCHIVES)
cuda_test_asan_LDADD = $(cuda_test_asan_DEPENDENCIES) $(KERNEL_TEST_LIBS) $(EMULATOR_LIBS)
cuda_test_asan_LINK = $(CXXLINK) $(KERNEL_ASAN_FLAGS)

cuda_test_tsan_SOURCES =
cuda_test_tsan_DEPENDENCIES = $(libcudatests_a_OBJECTS) $(CUDA_KERNEL_SOURCES:.cu=.tsan.o) \
  libcudaemulated.a $(CORE_ARCHIVES)
cuda_test_tsan_LDADD = $(cuda_test_tsan_DEPENDENCIES) $(KERNEL_TEST_LIBS) $(EMULATOR_LIBS)
cuda_test_tsan_LINK = $(CXXLINK) $(KERNEL_TSAN_FLAGS)
endif
endif
