AM_CPPFLAGS = -I$(top_srcdir) $(FMT_CFLAGS) $(ZLIB_CFLAGS)
# Fused multiply-add would make the judge's roundings depend on the host.
BASE_CXXFLAGS = -pthread -Wall -Wextra -Wshadow $(WERROR) -ffp-contract=off -fno-math-errno
AM_CXXFLAGS = $(BASE_CXXFLAGS) -O2
AM_LDFLAGS = -pthread
# For code that every sample passes through: -O3 vectorises its loops.
HOT_CXXFLAGS = $(BASE_CXXFLAGS) -O3 -Wno-psabi
# Tests take long to optimise and gain nothing by it.
TEST_CXXFLAGS = $(BASE_CXXFLAGS) -O0
TEST_CPPFLAGS = $(AM_CPPFLAGS) $(GTEST_CFLAGS) -DSTARSIEVE_SOURCE_DIR='"$(top_srcdir)"'

# Every program ends its list of archives, and of libraries, with these.
CORE_ARCHIVES = libformats.a libengine.a
CORE_LIBS = $(HWY_LIBS) $(ZLIB_LIBS) $(FMT_LIBS)

bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
noinst_LIBRARIES =
check_LIBRARIES =
dist_man_MANS =
BUILT_SOURCES =
CLEANFILES = $(EXTRA_PROGRAMS) *_parts.cpp
EXTRA_DIST = .clang-format .clang-tidy LICENSE README.md docs pyproject.toml scripts testWUs tests/e2e \
  tests/margins.txt
TESTS = $(check_PROGRAMS)

# Test code alone is compiled many files as one, to read GoogleTest's headers once: NAME_parts.cpp
# includes those of $(NAME_PARTS).
%_parts.cpp: Makefile
	$(AM_V_GEN)printf '#include "%s"\n' $($*_PARTS) >$@

include engine/local.mk
include formats/local.mk
include cuda/local.mk
include tests/emulator/local.mk
include recordings/local.mk
include sources/local.mk
include boinc_glue/local.mk
include tools/common/local.mk
include client/local.mk
include validator/local.mk
include tools/wu/local.mk
include tools/report/local.mk
include tools/survey/local.mk
include tests/engine/local.mk
include tests/engine/cpu/local.mk
include tests/sensitivity/local.mk
include tests/tones/local.mk
include bench/local.mk

dist-hook:
	find $(distdir) -name __pycache__ -prune -exec rm -rf {} +
