noinst_LIBRARIES += libcommon.a
libcommon_a_SOURCES = \
  tools/common/backends.cpp tools/common/backends.h \
  tools/common/console.cpp tools/common/console.h \
  tools/common/exit_status.cpp tools/common/exit_status.h \
  tools/common/flag_readers.h \
  tools/common/input_lists.cpp tools/common/input_lists.h \
  tools/common/search_scheduler.cpp tools/common/search_scheduler.h \
  tools/common/split_flags.cpp tools/common/split_flags.h \
  tools/common/values.cpp tools/common/values.h
