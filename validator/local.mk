noinst_LIBRARIES += libvalidator.a
libvalidator_a_SOURCES = \
  validator/comparison.cpp validator/comparison.h \
  validator/explanation.cpp validator/explanation.h \
  validator/json_output.cpp validator/output.h validator/text_output.cpp \
  validator/loaded_result.cpp validator/loaded_result.h \
  validator/matching.cpp validator/matching.h \
  validator/plausibility.cpp validator/plausibility.h \
  validator/quorum.cpp validator/quorum.h \
  validator/rules.cpp validator/rules.h \
  validator/signal_index.cpp validator/signal_index.h \
  validator/threshold.cpp validator/threshold.h

bin_PROGRAMS += starsieve-validate
starsieve_validate_SOURCES = validator/main.cpp
starsieve_validate_CXXFLAGS = $(COLD_CXXFLAGS)
starsieve_validate_LDADD = libvalidator.a libformats.a $(ZLIB_LIBS) $(FMT_LIBS)
