# All that depends on the operating system: each header has a source in the folder of each system.
libengine_a_SOURCES += \
  engine/base/file.h \
  engine/base/file_lock.h \
  engine/base/file_replacement.h \
  engine/base/hidden_files.h \
  engine/base/huge_pages.h \
  engine/base/platform.h \
  engine/base/program.h \
  engine/base/shared_library.h \
  engine/base/threads.h

if WINDOWS
libengine_a_SOURCES += \
  engine/base/windows/calls.h \
  engine/base/windows/file.cpp \
  engine/base/windows/file_lock.cpp \
  engine/base/windows/file_replacement.cpp \
  engine/base/windows/huge_pages.cpp \
  engine/base/windows/platform.cpp \
  engine/base/windows/program.cpp \
  engine/base/windows/shared_library.cpp
else
libengine_a_SOURCES += \
  engine/base/posix/calls.h \
  engine/base/posix/file.cpp \
  engine/base/posix/file_lock.cpp \
  engine/base/posix/file_replacement.cpp \
  engine/base/posix/huge_pages.cpp \
  engine/base/posix/platform.cpp \
  engine/base/posix/program.cpp \
  engine/base/posix/shared_library.cpp
endif
