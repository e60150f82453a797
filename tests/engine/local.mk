engine_test_PARTS = \
  tests/engine/base/buffer_test.cpp \
  tests/engine/base/fft_test.cpp \
  tests/engine/base/gamma_test.cpp \
  tests/engine/base/phasor_test.cpp \
  tests/engine/base/thread_pool_test.cpp \
  tests/engine/plan/coarse_rates_test.cpp \
  tests/engine/plan/flatten_test.cpp \
  tests/engine/plan/fold_plan_test.cpp \
  tests/engine/plan/gaussian_bound_test.cpp \
  tests/engine/plan/ladder_margins_test.cpp \
  tests/engine/plan/margins_test.cpp \
  tests/engine/plan/rate_taps_test.cpp \
  tests/engine/plan/schedule_test.cpp \
  tests/engine/plan/segments_test.cpp \
  tests/engine/plan/shift_taps_test.cpp \
  tests/engine/judge/autocorrs_test.cpp \
  tests/engine/judge/gaussians_test.cpp \
  tests/engine/judge/judge_test.cpp \
  tests/engine/judge/kernels_test.cpp \
  tests/engine/judge/location_test.cpp \
  tests/engine/judge/pulses_test.cpp \
  tests/engine/judge/spikes_test.cpp \
  tests/engine/judge/tally_test.cpp \
  tests/engine/judge/triplets_test.cpp \
  tests/engine/judge/waterfall_test.cpp \
  tests/engine/search/search_test.cpp
EXTRA_DIST += $(engine_test_PARTS)

if HAVE_GTEST
check_PROGRAMS += engine_test
nodist_engine_test_SOURCES = engine_test_parts.cpp
engine_test_SOURCES = \
  tests/engine/busy_input.h \
  tests/engine/fake_screen.h \
  tests/engine/lent_screen.h \
  tests/engine/measure_row.h \
  tests/engine/margin_scenes.h \
  tests/engine/moments.h \
  tests/engine/recorded_search.h \
  tests/engine/small_header.h \
  tests/engine/judge/rows.h \
  tests/engine/synth/synth_test.cpp
engine_test_CPPFLAGS = $(TEST_CPPFLAGS)
engine_test_CXXFLAGS = $(TEST_CXXFLAGS)
engine_test_LDADD = $(CORE_ARCHIVES) $(CORE_LIBS) $(GTEST_LIBS)
endif
