AC_PREREQ([2.69])
AC_INIT([Starsieve], [1.1.0], [], [starsieve])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_SRCDIR([engine/search/search.h])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

# Makefile.am chooses the optimisation level part by part. CXXFLAGS comes after it, and so wins.
: "${CXXFLAGS=}"
AC_PROG_CXX
AC_LANG([C++])
# The default, cru, makes GNU ar warn.
: "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG

CXX="$CXX -std=c++20"
AC_MSG_CHECKING([whether $CXX compiles C++20])
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <bit>
#include <span>]], [[return std::bit_width(std::span<int>().size());]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([a C++20 compiler is required, such as g++ 11 or later])])

AC_CHECK_DECL([_WIN32], [windows=yes], [windows=no], [[]])
AM_CONDITIONAL([WINDOWS], [test "$windows" = yes])
AS_IF([test "$windows" = yes], [
  # There g++ keeps AVX registers on a stack that it does not align for them (GCC's bug 54412).
  CXX="$CXX -Wa,-muse-unaligned-vector-move"
  # Each thread gets as much stack as on Linux.
  LDFLAGS="$LDFLAGS -Wl,--stack,8388608"])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

PKG_CHECK_MODULES([FMT], [fmt])
PKG_CHECK_MODULES([HWY], [libhwy >= 1.0.3])
PKG_CHECK_MODULES([ZLIB], [zlib])
PKG_CHECK_MODULES([ARCHIVE], [libarchive])
m4_foreach_w([header], [CLI/CLI.hpp date/date.h kissfft/kissfft.hh nlohmann/json.hpp],
  [AC_PREPROC_IFELSE([AC_LANG_SOURCE([[@%:@include <]header[>]])], [],
     [AC_MSG_ERROR([<]header[> is missing; scripts/build installs what is needed])])
])

PKG_CHECK_MODULES([GTEST], [gtest_main gmock], [have_gtest=yes], [have_gtest=no])
AM_CONDITIONAL([HAVE_GTEST], [test "$have_gtest" = yes])
PKG_CHECK_MODULES([BENCHMARK], [benchmark], [have_benchmark=yes], [have_benchmark=no])
AM_CONDITIONAL([HAVE_BENCHMARK], [test "$have_benchmark" = yes])

STARSIEVE_CUDA
STARSIEVE_BOINC

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

AC_MSG_NOTICE([

Starsieve $PACKAGE_VERSION
  prefix       $prefix
  compiler     $CXX $CXXFLAGS
  CUDA         $cuda_summary
  BOINC        $boinc_summary
  tests        $have_gtest
  benchmarks   $have_benchmark
])
