libengine_a_SOURCES += \
  engine/cpu/batch_load.h \
  engine/cpu/coarse_autocorrs.cpp engine/cpu/coarse_autocorrs.h \
  engine/cpu/coarse_spikes.cpp engine/cpu/coarse_spikes.h \
  engine/cpu/cpu_screen.cpp engine/cpu/cpu_screen.h \
  engine/cpu/cpu_tone_screen.cpp engine/cpu/cpu_tone_screen.h \
  engine/cpu/direct_step.cpp engine/cpu/direct_step.h \
  engine/cpu/float_spectra.cpp engine/cpu/float_spectra.h \
  engine/cpu/fold_bars.cpp engine/cpu/fold_bars.h \
  engine/cpu/gaussian_check.cpp \
  engine/cpu/group_spectra.cpp engine/cpu/group_spectra.h \
  engine/cpu/half_bin_spectrum.cpp engine/cpu/half_bin_spectrum.h \
  engine/cpu/kernels/bell_fit.cpp engine/cpu/kernels/bell_fit.h \
  engine/cpu/kernels/butterfly-inl.h \
  engine/cpu/kernels/byte_segment.cpp engine/cpu/kernels/byte_segment.h \
  engine/cpu/kernels/comb_fold.cpp engine/cpu/kernels/comb_fold.h \
  engine/cpu/kernels/combs-inl.h \
  engine/cpu/kernels/dechirp.cpp engine/cpu/kernels/dechirp.h \
  engine/cpu/kernels/fft.cpp engine/cpu/kernels/fft.h \
  engine/cpu/kernels/fft_plan.cpp engine/cpu/kernels/fft_plan.h \
  engine/cpu/kernels/float_fold.cpp engine/cpu/kernels/float_fold.h \
  engine/cpu/kernels/interpolate.cpp engine/cpu/kernels/interpolate.h \
  engine/cpu/kernels/lags.cpp engine/cpu/kernels/lags.h \
  engine/cpu/kernels/lanes-inl.h \
  engine/cpu/kernels/layout.h \
  engine/cpu/kernels/passes-inl.h \
  engine/cpu/kernels/power.cpp engine/cpu/kernels/power.h \
  engine/cpu/kernels/rebend.cpp engine/cpu/kernels/rebend.h \
  engine/cpu/kernels/refine.cpp engine/cpu/kernels/refine.h \
  engine/cpu/kernels/rung_survey-inl.h engine/cpu/kernels/rung_survey.h \
  engine/cpu/kernels/spike_taps.cpp engine/cpu/kernels/spike_taps.h \
  engine/cpu/kernels/strip_gates.cpp engine/cpu/kernels/strip_gates.h \
  engine/cpu/kernels/sub_bands.cpp engine/cpu/kernels/sub_bands.h \
  engine/cpu/kernels/tone_tree.cpp engine/cpu/kernels/tone_tree.h \
  engine/cpu/ladder_climb.cpp engine/cpu/ladder_climb.h \
  engine/cpu/lag_ring.cpp engine/cpu/lag_ring.h \
  engine/cpu/nominations.cpp engine/cpu/nominations.h \
  engine/cpu/pulse_check.cpp \
  engine/cpu/rung_spectra.cpp engine/cpu/rung_spectra.h \
  engine/cpu/series.cpp engine/cpu/series.h \
  engine/cpu/series_checks.h \
  engine/cpu/series_gates.cpp engine/cpu/series_gates.h \
  engine/cpu/shared_waterfall.cpp engine/cpu/shared_waterfall.h \
  engine/cpu/simd_targets.cpp engine/cpu/simd_targets.h \
  engine/cpu/sparse_fold.cpp engine/cpu/sparse_fold.h \
  engine/cpu/stage_clock.h \
  engine/cpu/strip_screen.cpp engine/cpu/strip_screen.h \
  engine/cpu/tables.cpp engine/cpu/tables.h \
  engine/cpu/tone_waterfall.cpp engine/cpu/tone_waterfall.h \
  engine/cpu/triplet_check.cpp \
  engine/cpu/waterfall_taps.cpp engine/cpu/waterfall_taps.h
