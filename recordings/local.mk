noinst_LIBRARIES += librecordings.a
librecordings_a_CPPFLAGS = $(AM_CPPFLAGS) $(HWY_CFLAGS)
librecordings_a_CXXFLAGS = $(HOT_CXXFLAGS)
librecordings_a_SOURCES = \
  recordings/byte_source.cpp recordings/byte_source.h \
  recordings/channels.cpp recordings/channels.h \
  recordings/filter_bank.cpp recordings/filter_bank.h \
  recordings/quad_fft.cpp recordings/quad_fft.h \
  recordings/recording.cpp recordings/recording.h \
  recordings/requantiser.cpp recordings/requantiser.h \
  recordings/sample_reader.cpp recordings/sample_reader.h \
  recordings/sample_type.cpp recordings/sample_type.h \
  recordings/sigmf.cpp recordings/sigmf.h \
  recordings/split_header.cpp recordings/split_header.h \
  recordings/split_options.h \
  recordings/splitter.cpp recordings/splitter.h \
  recordings/spool.cpp recordings/spool.h \
  recordings/tar.cpp recordings/tar.h \
  recordings/wav.cpp recordings/wav.h \
  recordings/weigh_rows.cpp recordings/weigh_rows.h \
  recordings/workunit_folder.cpp recordings/workunit_folder.h

# What a program that links librecordings.a needs, beside $(CORE_LIBS).
RECORDINGS_LIBS =

if HAVE_GTEST
check_PROGRAMS += recordings_test
recordings_test_SOURCES = \
  tests/recordings/filter_bank_test.cpp
recordings_test_CPPFLAGS = $(TEST_CPPFLAGS)
recordings_test_CXXFLAGS = $(TEST_CXXFLAGS)
recordings_test_LDADD = librecordings.a $(CORE_ARCHIVES) $(RECORDINGS_LIBS) $(CORE_LIBS) $(GTEST_LIBS)
endif
