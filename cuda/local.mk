include cuda/sources.mk

noinst_LIBRARIES += libcudascreen.a
libcudascreen_a_SOURCES = $(CUDA_HEADER_FILES)
libcudascreen_a_CPPFLAGS = $(AM_CPPFLAGS) $(CUDA_CPPFLAGS)
EXTRA_DIST += $(CUDA_KERNEL_SOURCES)

if HAVE_CUDA
libcudascreen_a_SOURCES += $(CUDA_HOST_SOURCES)
libcudascreen_a_LIBADD = $(CUDA_KERNEL_OBJECTS)
else
libcudascreen_a_SOURCES += cuda/no_cuda.cpp
endif

CUDA_KERNEL_OBJECTS = $(CUDA_KERNEL_SOURCES:.cu=.nvcc.o)
CLEANFILES += $(CUDA_KERNEL_OBJECTS) $(CUDA_KERNEL_OBJECTS:.o=.d) $(CUDA_KERNEL_OBJECTS:.o=.usage)
-include $(CUDA_KERNEL_OBJECTS:.o=.d)

NVCC_COMPILE = $(NVCC) -std=c++20 -O2 --expt-relaxed-constexpr -Wno-deprecated-gpu-targets \
  --threads 0 -Xcompiler -fPIE $(DEFS) -I. $(AM_CPPFLAGS) \
  $(NVCC_WERROR) $(NVCC_DEBUG_FLAGS) $(NVCC_TARGET_FLAGS) $(NVCCFLAGS)

# Each kernel's registers and spills go to a .usage file, which scripts/check-kernels reads.
%.nvcc.o: %.cu config.h
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(NVCC_COMPILE) --resource-usage -MMD -MP -MF $*.nvcc.d -c -o $@ $< 2>$*.nvcc.usage; \
	  status=$$?; grep -Ev '^ptxas info|bytes stack frame' $*.nvcc.usage >&2; exit $$status

.PHONY: kernel-usage
kernel-usage: $(CUDA_KERNEL_OBJECTS)
	@cat $(CUDA_KERNEL_OBJECTS:.o=.usage) </dev/null

# The kernel tests are compiled once. gpu_test links them for a real card, and
# tests/emulator/local.mk for the emulator.
EXTRA_LIBRARIES = libcudatests.a
libcudatests_a_SOURCES = $(CUDA_TEST_SOURCES)
libcudatests_a_CPPFLAGS = $(TEST_CPPFLAGS) $(CUDA_CPPFLAGS)
libcudatests_a_CXXFLAGS = $(TEST_CXXFLAGS)
KERNEL_TEST_LIBS = $(GTEST_LIBS) $(CORE_LIBS)

if HAVE_CUDA
if HAVE_GTEST
EXTRA_PROGRAMS += gpu_test
gpu_test_SOURCES =
gpu_test_DEPENDENCIES = $(libcudatests_a_OBJECTS) libcudascreen.a $(CORE_ARCHIVES)
gpu_test_LDADD = $(gpu_test_DEPENDENCIES) $(KERNEL_TEST_LIBS) $(CUDA_LIBS)
gpu_test_LINK = $(CXXLINK)
endif
endif
