libengine_a_SOURCES += \
  engine/judge/autocorrs.cpp \
  engine/judge/finders.h \
  engine/judge/fold_foci.h \
  engine/judge/gaussians.cpp \
  engine/judge/judge.cpp engine/judge/judge.h \
  engine/judge/kernels/chirp-inl.h \
  engine/judge/kernels/cosine_transform.cpp \
  engine/judge/kernels/doubles-inl.h \
  engine/judge/kernels/ordered_transform.cpp \
  engine/judge/kernels/power_spectrum.cpp \
  engine/judge/kernels/rough_series.cpp engine/judge/kernels/rough_series.h \
  engine/judge/kernels/series.cpp \
  engine/judge/kernels/transform-inl.h \
  engine/judge/kernels/vector_folds.cpp engine/judge/kernels/vector_folds.h \
  engine/judge/kernels/vector_spectra.cpp engine/judge/kernels/vector_spectra.h \
  engine/judge/location.cpp engine/judge/location.h \
  engine/judge/peaks.h \
  engine/judge/plain.h \
  engine/judge/pulses.cpp \
  engine/judge/search_stats.cpp engine/judge/search_stats.h \
  engine/judge/spikes.cpp \
  engine/judge/step_findings.cpp engine/judge/step_findings.h \
  engine/judge/step_judge.cpp engine/judge/step_judge.h \
  engine/judge/tally.cpp engine/judge/tally.h \
  engine/judge/triplets.cpp \
  engine/judge/waterfall.cpp engine/judge/waterfall.h
