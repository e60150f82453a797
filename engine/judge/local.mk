libengine_a_SOURCES += \
  engine/judge/autocorrs.cpp \
  engine/judge/finders.h \
  engine/judge/gaussians.cpp \
  engine/judge/judge.cpp engine/judge/judge.h \
  engine/judge/location.cpp engine/judge/location.h \
  engine/judge/peaks.h \
  engine/judge/pulses.cpp \
  engine/judge/search_stats.cpp engine/judge/search_stats.h \
  engine/judge/spikes.cpp \
  engine/judge/step_findings.cpp engine/judge/step_findings.h \
  engine/judge/step_judge.cpp engine/judge/step_judge.h \
  engine/judge/tally.cpp engine/judge/tally.h \
  engine/judge/triplets.cpp \
  engine/judge/waterfall.cpp engine/judge/waterfall.h
