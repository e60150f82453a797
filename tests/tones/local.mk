check_LIBRARIES += libtonescenes.a
libtonescenes_a_SOURCES = tests/tones/scene.cpp tests/tones/scene.h
libtonescenes_a_CXXFLAGS = $(HOT_CXXFLAGS)

# `make check` builds it, and tests/e2e/test_tone_trials.py runs it.
EXTRA_PROGRAMS += tone_trials
check_DATA += tone_trials$(EXEEXT)
tone_trials_SOURCES = tests/tones/trials.cpp
tone_trials_CXXFLAGS = $(TEST_CXXFLAGS)
tone_trials_LDADD = libtonescenes.a $(CORE_ARCHIVES) $(CORE_LIBS)

tone_test_PARTS = \
  tests/tones/finder_test.cpp \
  tests/tones/interference_test.cpp \
  tests/tones/screens_test.cpp \
  tests/tones/stft_test.cpp
EXTRA_DIST += $(tone_test_PARTS)

if HAVE_GTEST
check_PROGRAMS += tone_test
nodist_tone_test_SOURCES = tone_test_parts.cpp
tone_test_SOURCES = tests/tones/defined_sums.h tests/tones/expectations.h
tone_test_CPPFLAGS = $(TEST_CPPFLAGS)
tone_test_CXXFLAGS = $(TEST_CXXFLAGS)
tone_test_LDADD = libtonescenes.a $(CORE_ARCHIVES) $(CORE_LIBS) $(GTEST_LIBS)
endif
