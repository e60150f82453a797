cpu_test_PARTS = \
  tests/engine/cpu/bell_fit_test.cpp \
  tests/engine/cpu/byte_segment_test.cpp \
  tests/engine/cpu/coarse_autocorrs_test.cpp \
  tests/engine/cpu/coarse_spikes_test.cpp \
  tests/engine/cpu/comb_fold_test.cpp \
  tests/engine/cpu/cpu_screen_test.cpp \
  tests/engine/cpu/dechirp_test.cpp \
  tests/engine/cpu/direct_step_test.cpp \
  tests/engine/cpu/fft_test.cpp \
  tests/engine/cpu/float_fold_test.cpp \
  tests/engine/cpu/float_spectra_test.cpp \
  tests/engine/cpu/fold_bars_test.cpp \
  tests/engine/cpu/group_spectra_test.cpp \
  tests/engine/cpu/half_bin_spectrum_test.cpp \
  tests/engine/cpu/interpolate_test.cpp \
  tests/engine/cpu/ladder_climb_test.cpp \
  tests/engine/cpu/lag_ring_test.cpp \
  tests/engine/cpu/lags_test.cpp \
  tests/engine/cpu/margins_test.cpp \
  tests/engine/cpu/nominations_test.cpp \
  tests/engine/cpu/power_test.cpp \
  tests/engine/cpu/random_workunit.cpp \
  tests/engine/cpu/rebend_test.cpp \
  tests/engine/cpu/rung_spectra_test.cpp \
  tests/engine/cpu/rung_survey_test.cpp \
  tests/engine/cpu/series_checks_test.cpp \
  tests/engine/cpu/series_test.cpp \
  tests/engine/cpu/simd_targets_test.cpp \
  tests/engine/cpu/sparse_fold_test.cpp \
  tests/engine/cpu/spike_taps_test.cpp \
  tests/engine/cpu/strip_gates_test.cpp \
  tests/engine/cpu/waterfall_taps_test.cpp
EXTRA_DIST += $(cpu_test_PARTS)

if HAVE_GTEST
check_PROGRAMS += cpu_test
nodist_cpu_test_SOURCES = cpu_test_parts.cpp
cpu_test_SOURCES = \
  tests/engine/cpu/ceilings.h \
  tests/engine/cpu/fixed_point.h \
  tests/engine/cpu/judged.h \
  tests/engine/cpu/planted_folds.h \
  tests/engine/cpu/random_workunit.h \
  tests/engine/cpu/rig.h \
  tests/engine/cpu/rungs.h \
  tests/engine/cpu/strips.h \
  tests/engine/cpu/targets.h
cpu_test_CPPFLAGS = $(TEST_CPPFLAGS)
cpu_test_CXXFLAGS = $(TEST_CXXFLAGS)
cpu_test_LDADD = $(CORE_ARCHIVES) $(CORE_LIBS) $(GTEST_LIBS)
endif
