noinst_LIBRARIES += libcpu.a
libcpu_a_CPPFLAGS = $(AM_CPPFLAGS) $(HWY_CFLAGS)
libcpu_a_CXXFLAGS = $(BASE_CXXFLAGS) -O2 -Wno-psabi
libcpu_a_SOURCES = \
  client/cpu/cpu_screen.cpp \
  client/cpu/cpu_screen.h
