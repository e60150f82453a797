noinst_LIBRARIES += libvalidator.a
libvalidator_a_SOURCES = \
  validator/comparison.cpp validator/comparison.h \
  validator/explanation.cpp validator/explanation.h \
  validator/json_output.cpp \
  validator/loaded_result.cpp validator/loaded_result.h \
  validator/matching.cpp validator/matching.h \
  validator/output.h \
  validator/plausibility.cpp validator/plausibility.h \
  validator/quorum.cpp validator/quorum.h \
  validator/rules.cpp validator/rules.h \
  validator/signal_index.cpp validator/signal_index.h \
  validator/text_output.cpp \
  validator/threshold.cpp validator/threshold.h

bin_PROGRAMS += starsieve-validate
starsieve_validate_SOURCES = validator/main.cpp
starsieve_validate_LDADD = libvalidator.a libcommon.a $(CORE_ARCHIVES) $(ZLIB_LIBS) $(FMT_LIBS)
dist_man_MANS += man/starsieve-validate.1

if HAVE_GTEST
check_PROGRAMS += validator_test
validator_test_SOURCES = \
  tests/validator/comparison_test.cpp
validator_test_CPPFLAGS = $(TEST_CPPFLAGS)
validator_test_CXXFLAGS = $(TEST_CXXFLAGS)
validator_test_LDADD = $(starsieve_validate_LDADD) $(GTEST_LIBS)
endif
