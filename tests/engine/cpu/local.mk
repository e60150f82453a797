CPU_TEST_PARTS = \
  tests/cpu/bell_fit_test.cpp tests/cpu/buffer_test.cpp tests/cpu/byte_segment_test.cpp \
  tests/cpu/coarse_autocorrs_test.cpp tests/cpu/coarse_spikes_test.cpp \
  tests/cpu/comb_fold_test.cpp tests/cpu/cpu_screen_test.cpp tests/cpu/dechirp_test.cpp \
  tests/cpu/direct_step_test.cpp tests/cpu/fft_test.cpp tests/cpu/float_fold_test.cpp \
  tests/cpu/float_spectra_test.cpp tests/cpu/fold_bars_test.cpp \
  tests/cpu/half_bin_spectrum_test.cpp tests/cpu/interpolate_test.cpp \
  tests/cpu/ladder_climb_test.cpp tests/cpu/lags_test.cpp tests/cpu/nominations_test.cpp \
  tests/cpu/power_test.cpp tests/cpu/random_workunit.cpp tests/cpu/series_checks_test.cpp \
  tests/cpu/series_test.cpp tests/cpu/shared_waterfall_test.cpp tests/cpu/simd_targets_test.cpp \
  tests/cpu/sparse_fold_test.cpp tests/cpu/spike_gate_test.cpp tests/cpu/strip_gates_test.cpp
cpu_test_parts.cpp: $(srcdir)/tests/cpu/local.mk
	$(AM_V_GEN)printf '#include "%s"\n' $(CPU_TEST_PARTS) >$@
EXTRA_DIST += $(CPU_TEST_PARTS)
CLEANFILES += cpu_test_parts.cpp

if HAVE_GTEST
check_PROGRAMS += cpu_test
nodist_cpu_test_SOURCES = cpu_test_parts.cpp
cpu_test_SOURCES = \
  tests/cpu/ceilings.h tests/cpu/fixed_point.h tests/cpu/judged.h tests/cpu/planted_folds.h \
  tests/cpu/random_workunit.h tests/cpu/rig.h tests/cpu/rungs.h tests/cpu/strips.h \
  tests/cpu/targets.h
cpu_test_CPPFLAGS = $(TEST_CPPFLAGS)
cpu_test_CXXFLAGS = $(COLD_CXXFLAGS)
cpu_test_LDADD = libcpu.a libsynth.a libsearch.a $(HWY_LIBS) $(FMT_LIBS) $(GTEST_LIBS)
endif
