noinst_LIBRARIES += libworker.a
libworker_a_SOURCES = \
  client/estimate.cpp client/estimate.h \
  client/job.cpp client/job.h \
  client/job_board.cpp client/job_board.h \
  client/job_list.cpp client/job_list.h \
  client/loaded_workunit.cpp client/loaded_workunit.h \
  client/messages.h \
  client/old_flags.cpp client/old_flags.h \
  client/options.cpp client/options.h \
  client/recorder.cpp client/recorder.h \
  client/run_stats.cpp client/run_stats.h \
  client/search_command.cpp client/search_command.h \
  client/self_test.cpp client/self_test.h \
  client/slot_resources.cpp client/slot_resources.h \
  client/slot_search.cpp client/slot_search.h \
  client/slot_task.cpp client/slot_task.h \
  client/summary.cpp client/summary.h

# The worker is client/main.cpp, $(WORKER_ARCHIVES), a CUDA screen, $(CORE_ARCHIVES) and
# $(WORKER_LIBS).
WORKER_ARCHIVES = libworker.a libboincglue.a libcommon.a
WORKER_LIBS = $(BOINC_LIBS) $(CORE_LIBS)

bin_PROGRAMS += starsieve
starsieve_SOURCES = client/main.cpp
starsieve_LDADD = $(WORKER_ARCHIVES) libcudascreen.a $(CORE_ARCHIVES) $(WORKER_LIBS) $(CUDA_LIBS)
dist_man_MANS += man/starsieve.1

if HAVE_GTEST
check_PROGRAMS += worker_test
worker_test_SOURCES = \
  tests/client/worker_test.cpp
worker_test_CPPFLAGS = $(TEST_CPPFLAGS)
worker_test_CXXFLAGS = $(TEST_CXXFLAGS)
worker_test_LDADD = $(starsieve_LDADD) $(GTEST_LIBS)
endif
