noinst_LIBRARIES += libsources.a
libsources_a_SOURCES = \
  sources/group_verdict.cpp sources/group_verdict.h \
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
  sources/tone_groups.cpp sources/tone_groups.h \
  sources/track.cpp sources/track.h \
  sources/waterfalls.cpp sources/waterfalls.h \
  sources/workunit_shelf.cpp sources/workunit_shelf.h \
  sources/survey/artefacts.cpp sources/survey/artefacts.h \
  sources/survey/baseband.cpp sources/survey/baseband.h \
  sources/survey/catalogue.cpp sources/survey/catalogue.h \
  sources/survey/coverage.cpp sources/survey/coverage.h \
  sources/survey/detection.cpp sources/survey/detection.h \
  sources/survey/distortion.cpp sources/survey/distortion.h \
  sources/survey/faint_tone.cpp sources/survey/faint_tone.h \
  sources/survey/findings.cpp sources/survey/findings.h \
  sources/survey/ghost.cpp sources/survey/ghost.h \
  sources/survey/linking.cpp sources/survey/linking.h \
  sources/survey/look.h \
  sources/survey/looks.cpp sources/survey/looks.h \
  sources/survey/page.cpp sources/survey/page.h \
  sources/survey/progress_file.cpp sources/survey/progress_file.h \
  sources/survey/result_scans.cpp sources/survey/result_scans.h \
  sources/survey/scan.cpp sources/survey/scan.h \
  sources/survey/tables.cpp sources/survey/tables.h \
  sources/survey/verdict.cpp sources/survey/verdict.h \
  sources/survey/waterfall.cpp sources/survey/waterfall.h

page_files = \
  sources/page/embed.awk sources/page/page.html sources/page/style.css \
  sources/page/unpack.js sources/page/data.js sources/page/dom.js sources/page/format.js \
  sources/page/chart.js sources/page/scatter.js sources/page/profile.js \
  sources/page/waterfall.js sources/page/summary.js sources/page/detail.js \
  sources/page/table.js sources/page/lists.js sources/page/main.js \
  sources/page/survey/page.html sources/page/survey/style.css sources/page/survey/data.js \
  sources/page/survey/summary.js sources/page/survey/detail.js sources/page/survey/plots.js \
  sources/page/survey/lists.js sources/page/survey/main.js
EXTRA_DIST += $(page_files)
BUILT_SOURCES += sources/page.inc sources/survey.inc
CLEANFILES += sources/page.inc sources/survey.inc

sources/page.inc: $(page_files)
	$(AM_V_GEN)$(MKDIR_P) sources && \
	  (cd $(srcdir)/sources/page && $(AWK) -f embed.awk page.html) >$@.tmp && mv $@.tmp $@
sources/survey.inc: $(page_files)
	$(AM_V_GEN)$(MKDIR_P) sources && \
	  (cd $(srcdir)/sources/page/survey && $(AWK) -f ../embed.awk page.html) >$@.tmp && mv $@.tmp $@

# BUILT_SOURCES does not cover "make starsieve-report".
$(libsources_a_OBJECTS): | sources/page.inc sources/survey.inc
