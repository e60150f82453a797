AM_CPPFLAGS = -I$(top_srcdir) $(FMT_CFLAGS) $(ZLIB_CFLAGS)
# Fused multiply-add would make the judge's roundings depend on the host.
BASE_CXXFLAGS = -pthread -Wall -Wextra -Wshadow $(WERROR) -ffp-contract=off -fno-math-errno
AM_CXXFLAGS = $(BASE_CXXFLAGS) -O2
AM_LDFLAGS = -pthread
# Option parsing and tests take long to optimise and gain nothing by it.
COLD_CXXFLAGS = $(BASE_CXXFLAGS) -O0
TEST_CPPFLAGS = $(AM_CPPFLAGS) $(GTEST_CFLAGS) -DSTARSIEVE_SOURCE_DIR='"$(top_srcdir)"'

bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
EXTRA_PROGRAMS =
noinst_LIBRARIES =
check_LIBRARIES =
dist_man_MANS =
BUILT_SOURCES =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = .clang-format .clang-tidy LICENSE README.md docs pyproject.toml scripts testWUs tests/e2e
TESTS = $(check_PROGRAMS)

include client/formats/local.mk
include client/search/local.mk
include client/cpu/local.mk
include client/synth/local.mk
include cuda/local.mk
include tests/emulator/local.mk
include boinc_glue/local.mk
include client/local.mk
include validator/local.mk
include tools/wu/local.mk
include tools/report/local.mk
include tests/search/local.mk
include tests/cpu/local.mk
include tests/sensitivity/local.mk
include bench/local.mk

dist-hook:
	find $(distdir) -name __pycache__ -prune -exec rm -rf {} +
