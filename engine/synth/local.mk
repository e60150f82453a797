libengine_a_SOURCES += \
  engine/synth/echo.cpp engine/synth/echo.h \
  engine/synth/headers.cpp engine/synth/headers.h \
  engine/synth/inject.cpp engine/synth/inject.h \
  engine/synth/layout.cpp engine/synth/layout.h \
  engine/synth/noise.cpp engine/synth/noise.h \
  engine/synth/tone.cpp engine/synth/tone.h
