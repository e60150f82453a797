libengine_a_SOURCES += \
  engine/plan/flatten.cpp engine/plan/flatten.h \
  engine/plan/fold_plan.cpp engine/plan/fold_plan.h \
  engine/plan/gaussian_model.cpp engine/plan/gaussian_model.h \
  engine/plan/margin_switch.h \
  engine/plan/margins.cpp engine/plan/margins.h \
  engine/plan/plan.cpp engine/plan/plan.h \
  engine/plan/quantities.cpp engine/plan/quantities.h \
  engine/plan/schedule.cpp engine/plan/schedule.h \
  engine/plan/search_input.cpp engine/plan/search_input.h \
  engine/plan/segments.cpp engine/plan/segments.h \
  engine/plan/shortcuts/coarse_rates.cpp engine/plan/shortcuts/coarse_rates.h \
  engine/plan/shortcuts/gaussian_bound.cpp engine/plan/shortcuts/gaussian_bound.h \
  engine/plan/shortcuts/inverse.h \
  engine/plan/shortcuts/ladder_margins.h \
  engine/plan/shortcuts/loudness.cpp engine/plan/shortcuts/loudness.h \
  engine/plan/shortcuts/rate_taps.cpp engine/plan/shortcuts/rate_taps.h \
  engine/plan/shortcuts/shift_taps.cpp engine/plan/shortcuts/shift_taps.h \
  engine/plan/tone_plan.cpp engine/plan/tone_plan.h \
  engine/plan/work.cpp engine/plan/work.h
