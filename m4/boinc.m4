# STARSIEVE_BOINC finds the BOINC API, which has no pkg-config file. It sets BOINC_CPPFLAGS,
# BOINC_LIBS, HAVE_BOINC in config.h, and boinc_summary.
AC_DEFUN([STARSIEVE_BOINC], [
AC_ARG_WITH([boinc],
  [AS_HELP_STRING([--with-boinc@<:@=PREFIX@:>@],
     [run under the BOINC client, with the API installed in PREFIX @<:@default: if found@:>@])],
  [], [with_boinc=check])

AS_CASE([$with_boinc],
  [no], [boinc_prefixes=],
  [yes|check], [boinc_prefixes="/usr /usr/local"],
  [boinc_prefixes=$with_boinc])

AC_MSG_CHECKING([for the BOINC API])
boinc_summary=no
boinc_saved_CPPFLAGS=$CPPFLAGS
boinc_saved_LIBS=$LIBS
for boinc_prefix in $boinc_prefixes; do
  test -f "$boinc_prefix/include/boinc/boinc_api.h" || continue
  BOINC_CPPFLAGS="-isystem $boinc_prefix/include/boinc"
  BOINC_LIBS="-lboinc_api -lboinc"
  AS_CASE([$boinc_prefix], [/usr], [],
    [/*], [BOINC_LIBS="-L$boinc_prefix/lib -Wl,-rpath,$boinc_prefix/lib $BOINC_LIBS"],
    [BOINC_LIBS="-L$boinc_prefix/lib $BOINC_LIBS"])
  CPPFLAGS="$boinc_saved_CPPFLAGS $BOINC_CPPFLAGS"
  LIBS="$BOINC_LIBS -pthread $boinc_saved_LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <boinc_api.h>]], [[return boinc_init();]])],
    [boinc_summary=$(sed -n 's/.*BOINC_VERSION_STRING *"\(.*\)".*/\1/p' \
       "$boinc_prefix/include/boinc/version.h")
     break])
done
CPPFLAGS=$boinc_saved_CPPFLAGS
LIBS=$boinc_saved_LIBS
AC_MSG_RESULT([$boinc_summary])

AS_IF([test "$boinc_summary" = no],
  [BOINC_CPPFLAGS= BOINC_LIBS=
   AS_CASE([$with_boinc], [no|check], [],
     [AC_MSG_ERROR([no usable BOINC API in $boinc_prefixes; on Debian it is libboinc-app-dev])])],
  [AC_DEFINE([HAVE_BOINC], [1], [Define if the BOINC API is linked.])
   AC_DEFINE_UNQUOTED([STARSIEVE_BOINC_VERSION], ["$boinc_summary"], [The version of that API.])])
AC_SUBST([BOINC_CPPFLAGS])
AC_SUBST([BOINC_LIBS])
])
