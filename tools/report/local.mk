bin_PROGRAMS += starsieve-report
starsieve_report_SOURCES = \
  tools/report/main.cpp \
  tools/report/options.cpp tools/report/options.h
starsieve_report_LDADD = libsources.a libcommon.a $(CORE_ARCHIVES) $(CORE_LIBS)
dist_man_MANS += man/starsieve-report.1
