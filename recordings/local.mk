noinst_LIBRARIES += librecordings.a
librecordings_a_CPPFLAGS = $(AM_CPPFLAGS) $(HWY_CFLAGS) $(ARCHIVE_CFLAGS)
librecordings_a_CXXFLAGS = $(HOT_CXXFLAGS)
librecordings_a_SOURCES = \
  recordings/channelise/channeliser.cpp recordings/channelise/channeliser.h \
  recordings/channelise/channels.cpp recordings/channelise/channels.h \
  recordings/channelise/filter_bank.cpp recordings/channelise/filter_bank.h \
  recordings/channelise/frame_store.cpp recordings/channelise/frame_store.h \
  recordings/channelise/leak_mask.cpp recordings/channelise/leak_mask.h \
  recordings/channelise/magnitudes.h \
  recordings/channelise/quad_fft.cpp recordings/channelise/quad_fft.h \
  recordings/channelise/spool.cpp recordings/channelise/spool.h \
  recordings/channelise/weigh_rows.cpp recordings/channelise/weigh_rows.h \
  recordings/read/archive.cpp recordings/read/archive.h \
  recordings/read/byte_source.cpp recordings/read/byte_source.h \
  recordings/read/dead_air.h \
  recordings/read/file_name.cpp recordings/read/file_name.h \
  recordings/read/file_source.cpp recordings/read/file_source.h \
  recordings/read/foreign_formats.cpp recordings/read/foreign_formats.h \
  recordings/read/guppi.cpp recordings/read/guppi.h \
  recordings/read/guppi_blocks.cpp recordings/read/guppi_blocks.h \
  recordings/read/guppi_header.cpp recordings/read/guppi_header.h \
  recordings/read/guppi_stream.cpp recordings/read/guppi_stream.h \
  recordings/read/plain_stream.cpp recordings/read/plain_stream.h \
  recordings/read/recording.cpp recordings/read/recording.h \
  recordings/read/runs.cpp recordings/read/runs.h \
  recordings/read/sample_type.cpp recordings/read/sample_type.h \
  recordings/read/sigmf.cpp recordings/read/sigmf.h \
  recordings/read/wav.cpp recordings/read/wav.h \
  recordings/read/wav_chunks.cpp recordings/read/wav_chunks.h \
  recordings/requantise/gain.cpp recordings/requantise/gain.h \
  recordings/requantise/long_filter.cpp recordings/requantise/long_filter.h \
  recordings/requantise/noise_floor.cpp recordings/requantise/noise_floor.h \
  recordings/requantise/requantiser.cpp recordings/requantise/requantiser.h \
  recordings/requantise/whiten.cpp recordings/requantise/whiten.h \
  recordings/run_cutter.cpp recordings/run_cutter.h \
  recordings/split_header.cpp recordings/split_header.h \
  recordings/split_options.h \
  recordings/split_plan.cpp recordings/split_plan.h \
  recordings/splitter.cpp recordings/splitter.h \
  recordings/tiling.cpp recordings/tiling.h

# What a program that links librecordings.a needs, beside $(CORE_LIBS).
RECORDINGS_LIBS = $(ARCHIVE_LIBS)

if HAVE_GTEST
check_PROGRAMS += recordings_test
recordings_test_SOURCES = \
  tests/recordings/filter_bank_test.cpp
recordings_test_CPPFLAGS = $(TEST_CPPFLAGS)
recordings_test_CXXFLAGS = $(TEST_CXXFLAGS)
recordings_test_LDADD = librecordings.a $(CORE_ARCHIVES) $(RECORDINGS_LIBS) $(CORE_LIBS) $(GTEST_LIBS)
endif
