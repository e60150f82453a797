SEARCH_TEST_PARTS = \
  tests/search/autocorrs_test.cpp tests/search/coarse_rates_test.cpp tests/search/fft_test.cpp \
  tests/search/flatten_test.cpp tests/search/fold_plan_test.cpp tests/search/gamma_test.cpp \
  tests/search/gaussian_bound_test.cpp tests/search/gaussians_test.cpp tests/search/judge_test.cpp \
  tests/search/ladder_margins_test.cpp tests/search/location_test.cpp \
  tests/search/margins_test.cpp tests/search/phasor_test.cpp tests/search/pulses_test.cpp \
  tests/search/rate_taps_test.cpp tests/search/schedule_test.cpp tests/search/search_test.cpp \
  tests/search/segments_test.cpp tests/search/shift_taps_test.cpp tests/search/spikes_test.cpp \
  tests/search/tally_test.cpp tests/search/thread_pool_test.cpp tests/search/triplets_test.cpp \
  tests/search/waterfall_test.cpp
search_test_parts.cpp: $(srcdir)/tests/search/local.mk
	$(AM_V_GEN)printf '#include "%s"\n' $(SEARCH_TEST_PARTS) >$@
EXTRA_DIST += $(SEARCH_TEST_PARTS)
CLEANFILES += search_test_parts.cpp

if HAVE_GTEST
check_PROGRAMS += search_test
nodist_search_test_SOURCES = search_test_parts.cpp
search_test_SOURCES = \
  tests/search/busy_input.h tests/search/fake_screen.h tests/search/moments.h \
  tests/search/recorded_search.h tests/search/rows.h tests/search/small_header.h
search_test_CPPFLAGS = $(TEST_CPPFLAGS)
search_test_CXXFLAGS = $(COLD_CXXFLAGS)
search_test_LDADD = libsynth.a libsearch.a $(FMT_LIBS) $(GTEST_LIBS)
endif
