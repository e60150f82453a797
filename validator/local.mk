noinst_LIBRARIES += libvalidator.a
# Compiled as one, since the standard headers take longer to parse than most of these files do.
VALIDATOR_PARTS = \
  validator/comparison.cpp validator/explanation.cpp validator/json_output.cpp \
  validator/text_output.cpp validator/loaded_result.cpp validator/matching.cpp \
  validator/plausibility.cpp validator/quorum.cpp validator/rules.cpp validator/signal_index.cpp \
  validator/threshold.cpp
validator_parts.cpp: $(srcdir)/validator/local.mk
	$(AM_V_GEN)printf '#include "%s"\n' $(VALIDATOR_PARTS) >$@
EXTRA_DIST += $(VALIDATOR_PARTS)
CLEANFILES += validator_parts.cpp
nodist_libvalidator_a_SOURCES = validator_parts.cpp
libvalidator_a_SOURCES = \
  validator/comparison.h validator/explanation.h validator/output.h validator/loaded_result.h \
  validator/matching.h validator/plausibility.h validator/quorum.h validator/rules.h \
  validator/signal_index.h validator/threshold.h

bin_PROGRAMS += starsieve-validate
starsieve_validate_SOURCES = validator/main.cpp
starsieve_validate_CXXFLAGS = $(COLD_CXXFLAGS)
starsieve_validate_LDADD = libvalidator.a libformats.a $(ZLIB_LIBS) $(FMT_LIBS)
dist_man_MANS += man/starsieve-validate.1

include boinc_glue/server/local.mk

if HAVE_GTEST
check_PROGRAMS += validator_test
validator_test_SOURCES = tests/validator/comparison_test.cpp
validator_test_CPPFLAGS = $(TEST_CPPFLAGS)
validator_test_CXXFLAGS = $(COLD_CXXFLAGS)
validator_test_LDADD = libvalidator.a libformats.a $(ZLIB_LIBS) $(FMT_LIBS) $(GTEST_LIBS)
endif
