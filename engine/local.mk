noinst_LIBRARIES += libengine.a
libengine_a_CPPFLAGS = $(AM_CPPFLAGS) $(HWY_CFLAGS)
libengine_a_CXXFLAGS = $(HOT_CXXFLAGS)
libengine_a_SOURCES =

include engine/base/local.mk
include engine/plan/local.mk
include engine/screen/local.mk
include engine/judge/local.mk
include engine/judge/tones/local.mk
include engine/search/local.mk
include engine/synth/local.mk
include engine/cpu/local.mk
