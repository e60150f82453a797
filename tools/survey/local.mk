bin_PROGRAMS += starsieve-survey
starsieve_survey_SOURCES = \
  tools/survey/from_recordings.cpp \
  tools/survey/from_results.cpp \
  tools/survey/inputs.cpp tools/survey/inputs.h \
  tools/survey/main.cpp \
  tools/survey/meter.cpp tools/survey/meter.h \
  tools/survey/options.cpp tools/survey/options.h \
  tools/survey/scan_search.cpp tools/survey/scan_search.h \
  tools/survey/second_pass.cpp tools/survey/second_pass.h \
  tools/survey/survey.h \
  tools/survey/workers.h
starsieve_survey_LDADD = libsources.a libcommon.a librecordings.a libcudascreen.a \
  $(CORE_ARCHIVES) $(RECORDINGS_LIBS) $(CORE_LIBS) $(CUDA_LIBS)
dist_man_MANS += man/starsieve-survey.1
