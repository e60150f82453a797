noinst_LIBRARIES += libformats.a
libformats_a_SOURCES = \
  formats/checkpoint.cpp formats/checkpoint.h \
  formats/checkpoint_codec.cpp formats/checkpoint_codec.h \
  formats/checkpoint_file.cpp formats/checkpoint_file.h \
  formats/element.cpp formats/element.h \
  formats/header.cpp formats/header.h \
  formats/header_check.cpp formats/header_check.h \
  formats/header_fields.cpp formats/header_fields.h \
  formats/header_text.h \
  formats/input_file.cpp formats/input_file.h \
  formats/iso_time.cpp formats/iso_time.h \
  formats/markup_reader.cpp formats/markup_reader.h \
  formats/naming_errors.h \
  formats/output_file.cpp formats/output_file.h \
  formats/overrides.cpp formats/overrides.h \
  formats/paths.cpp formats/paths.h \
  formats/result_reader.cpp formats/result_reader.h \
  formats/result_writer.cpp formats/result_writer.h \
  formats/samples.cpp formats/samples.h \
  formats/signal_fields.cpp formats/signal_fields.h \
  formats/signal_reader.cpp formats/signal_reader.h \
  formats/sixbit_text.cpp formats/sixbit_text.h \
  formats/size_limits.h \
  formats/text.cpp formats/text.h \
  formats/workunit.cpp formats/workunit.h \
  formats/workunit_writer.cpp formats/workunit_writer.h

EXTRA_DIST += tests/fuzz

if HAVE_GTEST
check_PROGRAMS += formats_test
formats_test_SOURCES = \
  tests/formats/files.h \
  tests/formats/iso_time_test.cpp \
  tests/formats/properties.cpp tests/formats/properties.h \
  tests/formats/result_test.cpp \
  tests/formats/workunit_test.cpp
formats_test_CPPFLAGS = $(TEST_CPPFLAGS)
formats_test_CXXFLAGS = $(TEST_CXXFLAGS)
formats_test_LDADD = $(CORE_ARCHIVES) $(CORE_LIBS) $(GTEST_LIBS)
endif
