noinst_LIBRARIES += libformats.a
# Compiled as one, since the standard headers take longer to parse than most of these files do.
FORMATS_PARTS = \
  client/formats/element.cpp client/formats/header.cpp client/formats/header_check.cpp \
  client/formats/header_fields.cpp client/formats/input_file.cpp \
  client/formats/markup_reader.cpp client/formats/output_file.cpp client/formats/overrides.cpp \
  client/formats/result_reader.cpp client/formats/result_writer.cpp client/formats/samples.cpp \
  client/formats/signal_fields.cpp client/formats/signal_reader.cpp \
  client/formats/sixbit_text.cpp client/formats/text.cpp client/formats/workunit.cpp \
  client/formats/workunit_writer.cpp
formats_parts.cpp: $(srcdir)/client/formats/local.mk
	$(AM_V_GEN)printf '#include "%s"\n' $(FORMATS_PARTS) >$@
EXTRA_DIST += $(FORMATS_PARTS)
CLEANFILES += formats_parts.cpp
nodist_libformats_a_SOURCES = formats_parts.cpp
libformats_a_SOURCES = \
  client/formats/element.h client/formats/header.h client/formats/header_check.h \
  client/formats/header_fields.h client/formats/input_file.h client/formats/markup_reader.h \
  client/formats/naming_errors.h client/formats/output_file.h client/formats/overrides.h \
  client/formats/result_reader.h client/formats/result_writer.h client/formats/samples.h \
  client/formats/signal_fields.h client/formats/signal_reader.h client/formats/sixbit_text.h \
  client/formats/size_limits.h client/formats/text.h client/formats/workunit.h \
  client/formats/workunit_writer.h

EXTRA_DIST += tests/fuzz

if HAVE_GTEST
check_PROGRAMS += formats_test
formats_test_SOURCES = tests/formats/files.h tests/formats/properties.cpp \
  tests/formats/properties.h tests/formats/result_test.cpp tests/formats/workunit_test.cpp
formats_test_CPPFLAGS = $(TEST_CPPFLAGS)
formats_test_CXXFLAGS = $(COLD_CXXFLAGS)
formats_test_LDADD = libformats.a $(ZLIB_LIBS) $(FMT_LIBS) $(GTEST_LIBS)
endif
