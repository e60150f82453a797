noinst_LIBRARIES += libsources.a
libsources_a_SOURCES = \
  sources/grouped_result.cpp sources/grouped_result.h \
  sources/grouping.cpp sources/grouping.h \
  sources/hit.cpp sources/hit.h \
  sources/neighbours.cpp sources/neighbours.h \
  sources/observation.cpp sources/observation.h \
  sources/page.cpp sources/page.h \
  sources/page_data.cpp sources/page_data.h \
  sources/picture.cpp sources/picture.h \
  sources/selection.cpp sources/selection.h \
  sources/spelling.cpp sources/spelling.h \
  sources/strength.cpp sources/strength.h \
  sources/table.cpp sources/table.h \
  sources/track.cpp sources/track.h \
  sources/waterfalls.cpp sources/waterfalls.h \
  sources/workunit_shelf.cpp sources/workunit_shelf.h

report_page_files = \
  sources/page/page.html sources/page/style.css \
  sources/page/data.js sources/page/dom.js sources/page/format.js \
  sources/page/chart.js sources/page/scatter.js sources/page/profile.js \
  sources/page/waterfall.js sources/page/summary.js sources/page/detail.js \
  sources/page/table.js sources/page/lists.js sources/page/main.js
EXTRA_DIST += $(report_page_files) sources/page/embed.awk
BUILT_SOURCES += sources/page.inc
CLEANFILES += sources/page.inc

sources/page.inc: $(report_page_files) sources/page/embed.awk
	$(AM_V_GEN)$(MKDIR_P) sources && \
	  (cd $(srcdir)/sources/page && $(AWK) -f embed.awk page.html) >$@.tmp && mv $@.tmp $@

# BUILT_SOURCES does not cover "make starsieve-report".
$(libsources_a_OBJECTS): | sources/page.inc
