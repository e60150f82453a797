AC_DEFUN([STARSIEVE_BOINC], [boinc_summary=no])
