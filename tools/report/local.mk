bin_PROGRAMS += starsieve-report
noinst_LIBRARIES += libreport.a
dist_man_MANS += man/starsieve-report.1

# The loops over signals and samples.
libreport_a_SOURCES = \
  tools/report/detection.cpp tools/report/detection.h \
  tools/report/grouping.cpp tools/report/grouping.h \
  tools/report/neighbours.cpp tools/report/neighbours.h \
  tools/report/picture.cpp tools/report/picture.h \
  tools/report/selection.cpp tools/report/selection.h \
  tools/report/spelling.cpp tools/report/spelling.h \
  tools/report/strength.cpp tools/report/strength.h \
  tools/report/table.cpp tools/report/table.h \
  tools/report/track.cpp tools/report/track.h

starsieve_report_SOURCES = \
  tools/report/findings.cpp tools/report/findings.h \
  tools/report/main.cpp \
  tools/report/options.cpp tools/report/options.h \
  tools/report/page.cpp tools/report/page.h \
  tools/report/page_data.cpp tools/report/page_data.h \
  tools/report/recording.cpp tools/report/recording.h \
  tools/report/waterfalls.cpp tools/report/waterfalls.h \
  tools/report/workunit_shelf.cpp tools/report/workunit_shelf.h
starsieve_report_CXXFLAGS = $(COLD_CXXFLAGS)
starsieve_report_LDADD = libreport.a libsearch.a libformats.a $(ZLIB_LIBS) $(FMT_LIBS)

report_page_files = \
  tools/report/page/page.html tools/report/page/style.css \
  tools/report/page/data.js tools/report/page/dom.js tools/report/page/format.js \
  tools/report/page/chart.js tools/report/page/scatter.js tools/report/page/profile.js \
  tools/report/page/waterfall.js tools/report/page/summary.js tools/report/page/detail.js \
  tools/report/page/table.js tools/report/page/lists.js tools/report/page/main.js
EXTRA_DIST += $(report_page_files) tools/report/page/embed.awk
BUILT_SOURCES += tools/report/page.inc
CLEANFILES += tools/report/page.inc

tools/report/page.inc: $(report_page_files) tools/report/page/embed.awk
	$(AM_V_GEN)$(MKDIR_P) tools/report && \
	  (cd $(srcdir)/tools/report/page && $(AWK) -f embed.awk page.html) >$@.tmp && mv $@.tmp $@

# BUILT_SOURCES does not cover "make starsieve-report".
$(starsieve_report_OBJECTS): | tools/report/page.inc
