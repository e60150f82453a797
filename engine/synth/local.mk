# Link libsearch.a and $(FMT_LIBS) after it.
noinst_LIBRARIES += libsynth.a
libsynth_a_SOURCES = \
  client/synth/echo.cpp client/synth/echo.h \
  client/synth/headers.cpp client/synth/headers.h \
  client/synth/inject.cpp client/synth/inject.h \
  client/synth/layout.cpp client/synth/layout.h \
  client/synth/noise.cpp client/synth/noise.h \
  client/synth/tone.cpp client/synth/tone.h
