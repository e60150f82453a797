# `make check` builds it, and tests/e2e/test_sensitivity.py runs it.
EXTRA_PROGRAMS += sensitivity
check_DATA = sensitivity$(EXEEXT)

sensitivity_PARTS = \
  tests/sensitivity/main.cpp tests/sensitivity/planting.cpp tests/sensitivity/scene.cpp \
  tests/sensitivity/shapes.cpp tests/sensitivity/stretch.cpp tests/sensitivity/trial.cpp
EXTRA_DIST += $(sensitivity_PARTS)

nodist_sensitivity_SOURCES = sensitivity_parts.cpp
sensitivity_SOURCES = \
  tests/sensitivity/planting.h tests/sensitivity/scene.h tests/sensitivity/shapes.h \
  tests/sensitivity/stretch.h tests/sensitivity/trial.h
sensitivity_CXXFLAGS = $(BASE_CXXFLAGS) -O1
SENSITIVITY_LIBS = $(CORE_ARCHIVES) $(CORE_LIBS)
if HAVE_EMULATOR
sensitivity_LDADD = libcudaemulated.a $(SENSITIVITY_LIBS) $(EMULATOR_LIBS)
else
sensitivity_LDADD = libcudascreen.a $(SENSITIVITY_LIBS) $(CUDA_LIBS)
endif
