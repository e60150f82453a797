noinst_LIBRARIES += libcheckpoint.a libworker.a
libcheckpoint_a_SOURCES = \
  client/formats/checkpoint.cpp client/formats/checkpoint.h \
  client/formats/checkpoint_codec.cpp client/formats/checkpoint_codec.h \
  client/formats/checkpoint_file.cpp client/formats/checkpoint_file.h

# These are small, and parsing the standard headers once for each would take five times as long as
# compiling them as one.
WORKER_PARTS = \
  client/backends.cpp client/console.cpp client/estimate.cpp client/exit_status.cpp \
  client/job.cpp client/job_list.cpp client/lanes.cpp client/loaded_workunit.cpp \
  client/old_flags.cpp client/platform.cpp client/recorder.cpp client/run_stats.cpp \
  client/scoreboard.cpp client/search_command.cpp client/self_test.cpp \
  client/slot_resources.cpp client/slot_search.cpp client/slot_task.cpp client/summary.cpp
worker_parts.cpp: $(srcdir)/client/local.mk
	$(AM_V_GEN)printf '#include "%s"\n' $(WORKER_PARTS) >$@
EXTRA_DIST += $(WORKER_PARTS) $(WORKER_PARTS:.cpp=.h)
CLEANFILES += worker_parts.cpp

libworker_a_SOURCES = client/lap_timer.h client/options.cpp client/options.h
nodist_libworker_a_SOURCES = worker_parts.cpp
libworker_a_CXXFLAGS = $(COLD_CXXFLAGS)

# The worker is client/main.cpp, $(WORKER_ARCHIVES_BEFORE), a CUDA screen, $(WORKER_ARCHIVES_AFTER)
# and $(WORKER_LIBS).
WORKER_ARCHIVES_BEFORE = libworker.a libboincglue.a libcheckpoint.a libsynth.a libcpu.a
WORKER_ARCHIVES_AFTER = libformats.a libsearch.a
WORKER_LIBS = $(BOINC_LIBS) $(HWY_LIBS) $(ZLIB_LIBS) $(FMT_LIBS)

bin_PROGRAMS += starsieve
starsieve_SOURCES = client/main.cpp
starsieve_LDADD = $(WORKER_ARCHIVES_BEFORE) libcudascreen.a $(WORKER_ARCHIVES_AFTER) \
  $(WORKER_LIBS) $(CUDA_LIBS)
dist_man_MANS += man/starsieve.1

if HAVE_GTEST
check_PROGRAMS += worker_test
worker_test_SOURCES = tests/worker/worker_test.cpp
worker_test_CPPFLAGS = $(TEST_CPPFLAGS)
worker_test_CXXFLAGS = $(COLD_CXXFLAGS)
worker_test_LDADD = $(starsieve_LDADD) $(GTEST_LIBS)
endif
