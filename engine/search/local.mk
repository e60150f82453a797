libengine_a_SOURCES += \
  engine/search/batch_loop.cpp engine/search/batch_loop.h \
  engine/search/search.cpp engine/search/search.h \
  engine/search/tone_loop.cpp engine/search/tone_loop.h
