libengine_a_SOURCES += \
  engine/base/buffer.cpp engine/base/buffer.h \
  engine/base/fft.cpp engine/base/fft.h \
  engine/base/gamma.cpp engine/base/gamma.h \
  engine/base/highway_targets.h \
  engine/base/host_device.h \
  engine/base/index_range.h \
  engine/base/limits.h \
  engine/base/lower_case.h \
  engine/base/median.h \
  engine/base/phasor.h \
  engine/base/pointing.cpp engine/base/pointing.h \
  engine/base/production.cpp engine/base/production.h \
  engine/base/rounding.h \
  engine/base/run_control.h \
  engine/base/search_state.h \
  engine/base/signal.h \
  engine/base/stopwatch.h \
  engine/base/thread_pool.cpp engine/base/thread_pool.h \
  engine/base/units.h \
  engine/base/workunit_header.h

include engine/base/system.mk
