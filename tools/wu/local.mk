# What every sample of a recording passes through. -O3 vectorises its loops.
noinst_LIBRARIES += libchannels.a
libchannels_a_CXXFLAGS = $(BASE_CXXFLAGS) $(HWY_CFLAGS) -O3 -Wno-psabi
libchannels_a_SOURCES = \
  tools/wu/channels.cpp tools/wu/channels.h \
  tools/wu/filter_bank.cpp tools/wu/filter_bank.h \
  tools/wu/quad_fft.cpp tools/wu/quad_fft.h \
  tools/wu/requantiser.cpp tools/wu/requantiser.h \
  tools/wu/sample_type.cpp tools/wu/sample_type.h \
  tools/wu/simulate.cpp \
  tools/wu/spool.cpp tools/wu/spool.h \
  tools/wu/weigh_rows.cpp tools/wu/weigh_rows.h

bin_PROGRAMS += starsieve-wu
starsieve_wu_CXXFLAGS = $(COLD_CXXFLAGS)
starsieve_wu_SOURCES = \
  tools/wu/byte_source.cpp tools/wu/byte_source.h \
  tools/wu/commands.h \
  tools/wu/console.cpp tools/wu/console.h \
  tools/wu/header_text.h \
  tools/wu/help.h \
  tools/wu/info.cpp \
  tools/wu/main.cpp \
  tools/wu/recording.cpp tools/wu/recording.h \
  tools/wu/sample_reader.cpp tools/wu/sample_reader.h \
  tools/wu/sigmf.cpp tools/wu/sigmf.h \
  tools/wu/split.cpp \
  tools/wu/split_header.cpp tools/wu/split_header.h \
  tools/wu/splitter.cpp tools/wu/splitter.h \
  tools/wu/synth.cpp \
  tools/wu/tar.cpp tools/wu/tar.h \
  tools/wu/utc.cpp tools/wu/utc.h \
  tools/wu/values.cpp tools/wu/values.h \
  tools/wu/wav.cpp tools/wu/wav.h \
  tools/wu/workunit_folder.cpp tools/wu/workunit_folder.h
starsieve_wu_LDADD = libchannels.a libsynth.a libsearch.a libformats.a $(HWY_LIBS) $(ZLIB_LIBS) $(FMT_LIBS)

EXTRA_DIST += bench/baseline.json bench/yardstick.cpp
dist_man_MANS += man/starsieve-wu.1

if HAVE_GTEST
check_PROGRAMS += wu_test
wu_test_SOURCES = tests/wu/filter_bank_test.cpp tests/wu/synth_test.cpp
wu_test_CPPFLAGS = $(TEST_CPPFLAGS)
wu_test_CXXFLAGS = $(COLD_CXXFLAGS)
wu_test_LDADD = $(starsieve_wu_LDADD) $(GTEST_LIBS)
endif
