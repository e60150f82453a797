noinst_LIBRARIES += libboincglue.a
libboincglue_a_SOURCES = boinc_glue/boinc_client.cpp boinc_glue/boinc_client.h \
  boinc_glue/no_boinc.cpp
libboincglue_a_CPPFLAGS = $(AM_CPPFLAGS) $(BOINC_CPPFLAGS)

EXTRA_DIST += boinc_glue/volunteer

include boinc_glue/server/local.mk
