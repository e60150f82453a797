bin_PROGRAMS += starsieve-wu
starsieve_wu_SOURCES = \
  tools/wu/commands.h \
  tools/wu/help.h \
  tools/wu/info.cpp \
  tools/wu/main.cpp \
  tools/wu/simulate.cpp \
  tools/wu/split.cpp \
  tools/wu/synth.cpp
starsieve_wu_LDADD = libcommon.a librecordings.a $(CORE_ARCHIVES) $(RECORDINGS_LIBS) $(CORE_LIBS)
dist_man_MANS += man/starsieve-wu.1
