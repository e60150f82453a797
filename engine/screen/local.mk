libengine_a_SOURCES += \
  engine/screen/batch_too_long.h \
  engine/screen/candidates.cpp engine/screen/candidates.h \
  engine/screen/exact_tone_screen.cpp engine/screen/exact_tone_screen.h \
  engine/screen/exact_screen.cpp engine/screen/exact_screen.h \
  engine/screen/probes.cpp engine/screen/probes.h \
  engine/screen/screen.h \
  engine/screen/tone_screen.h
