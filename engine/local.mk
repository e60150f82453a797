SEARCH_PARTS = \
  client/search/autocorrs.cpp client/search/candidates.cpp client/search/exact_screen.cpp \
  client/search/fft.cpp client/search/findings.cpp client/search/flatten.cpp \
  client/search/fold_plan.cpp client/search/gamma.cpp client/search/gaussian_model.cpp \
  client/search/gaussians.cpp client/search/judge.cpp client/search/location.cpp \
  client/search/margins.cpp client/search/plan.cpp client/search/probes.cpp \
  client/search/pulses.cpp client/search/quantities.cpp client/search/schedule.cpp \
  client/search/search.cpp client/search/search_input.cpp client/search/segments.cpp \
  client/search/shortcuts/coarse_rates.cpp client/search/shortcuts/gaussian_bound.cpp \
  client/search/shortcuts/rate_taps.cpp client/search/shortcuts/shift_taps.cpp \
  client/search/spikes.cpp client/search/step_judge.cpp client/search/tally.cpp \
  client/search/thread_pool.cpp client/search/triplets.cpp client/search/waterfall.cpp \
  client/search/work.cpp
search_parts.cpp: $(srcdir)/client/search/local.mk
	$(AM_V_GEN)printf '#include "%s"\n' $(SEARCH_PARTS) >$@
EXTRA_DIST += $(SEARCH_PARTS)
CLEANFILES += search_parts.cpp

noinst_LIBRARIES += libsearch.a
libsearch_a_CXXFLAGS = $(BASE_CXXFLAGS) -O3
nodist_libsearch_a_SOURCES = search_parts.cpp
libsearch_a_SOURCES = \
  client/data/limits.h client/data/search_state.h client/data/signal.h \
  client/data/workunit_header.h client/search/candidates.h client/search/exact_screen.h \
  client/search/fft.h client/search/finders.h client/search/findings.h client/search/flatten.h \
  client/search/fold_plan.h client/search/gamma.h client/search/gaussian_model.h \
  client/search/host_device.h client/search/judge.h client/search/location.h \
  client/search/margins.h client/search/peaks.h client/search/phasor.h client/search/plan.h \
  client/search/probes.h client/search/quantities.h client/search/rounding.h \
  client/search/run_control.h client/search/schedule.h client/search/screen.h \
  client/search/search.h client/search/search_input.h client/search/segments.h \
  client/search/shortcuts/coarse_rates.h client/search/shortcuts/gaussian_bound.h \
  client/search/shortcuts/inverse.h client/search/shortcuts/ladder_margins.h \
  client/search/shortcuts/rate_taps.h client/search/shortcuts/shift_taps.h \
  client/search/step_judge.h client/search/stopwatch.h client/search/tally.h \
  client/search/thread_pool.h client/search/waterfall.h client/search/work.h
