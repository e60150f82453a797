noinst_LIBRARIES += libformats.a
libformats_a_SOURCES = \
  client/formats/element.cpp client/formats/element.h \
  client/formats/header.cpp client/formats/header.h \
  client/formats/header_check.cpp client/formats/header_check.h \
  client/formats/header_fields.cpp client/formats/header_fields.h \
  client/formats/input_file.cpp client/formats/input_file.h \
  client/formats/markup_reader.cpp client/formats/markup_reader.h \
  client/formats/naming_errors.h \
  client/formats/output_file.cpp client/formats/output_file.h \
  client/formats/overrides.cpp client/formats/overrides.h \
  client/formats/result_reader.cpp client/formats/result_reader.h \
  client/formats/result_writer.cpp client/formats/result_writer.h \
  client/formats/samples.cpp client/formats/samples.h \
  client/formats/signal_fields.cpp client/formats/signal_fields.h \
  client/formats/signal_reader.cpp client/formats/signal_reader.h \
  client/formats/sixbit_text.cpp client/formats/sixbit_text.h \
  client/formats/size_limits.h \
  client/formats/text.cpp client/formats/text.h \
  client/formats/workunit.cpp client/formats/workunit.h \
  client/formats/workunit_writer.cpp client/formats/workunit_writer.h
