CPU_PARTS = \
  client/cpu/buffer.cpp client/cpu/coarse_autocorrs.cpp client/cpu/coarse_spikes.cpp \
  client/cpu/cpu_screen.cpp client/cpu/direct_step.cpp client/cpu/float_spectra.cpp \
  client/cpu/fold_bars.cpp client/cpu/gaussian_check.cpp client/cpu/half_bin_spectrum.cpp \
  client/cpu/ladder_climb.cpp client/cpu/nominations.cpp client/cpu/pulse_check.cpp \
  client/cpu/series.cpp client/cpu/shared_waterfall.cpp client/cpu/simd_targets.cpp \
  client/cpu/sparse_fold.cpp client/cpu/strip_screen.cpp client/cpu/tables.cpp \
  client/cpu/triplet_check.cpp
cpu_parts.cpp: $(srcdir)/client/cpu/local.mk
	$(AM_V_GEN)printf '#include "%s"\n' $(CPU_PARTS) >$@
EXTRA_DIST += $(CPU_PARTS)
CLEANFILES += cpu_parts.cpp

noinst_LIBRARIES += libcpu.a
libcpu_a_CPPFLAGS = $(AM_CPPFLAGS) $(HWY_CFLAGS)
libcpu_a_CXXFLAGS = $(BASE_CXXFLAGS) -O3 -Wno-psabi
nodist_libcpu_a_SOURCES = cpu_parts.cpp
libcpu_a_SOURCES = \
  client/cpu/buffer.h client/cpu/coarse_autocorrs.h client/cpu/coarse_spikes.h \
  client/cpu/cpu_screen.h client/cpu/direct_step.h client/cpu/float_spectra.h \
  client/cpu/fold_bars.h client/cpu/half_bin_spectrum.h client/cpu/kernels/bell_fit.cpp \
  client/cpu/kernels/bell_fit.h client/cpu/kernels/butterfly-inl.h \
  client/cpu/kernels/byte_segment.cpp client/cpu/kernels/byte_segment.h \
  client/cpu/kernels/comb_fold.cpp client/cpu/kernels/comb_fold.h client/cpu/kernels/dechirp.cpp \
  client/cpu/kernels/dechirp.h client/cpu/kernels/fft.cpp client/cpu/kernels/fft.h \
  client/cpu/kernels/fft_plan.cpp client/cpu/kernels/fft_plan.h client/cpu/kernels/float_fold.cpp \
  client/cpu/kernels/float_fold.h client/cpu/kernels/interpolate.cpp \
  client/cpu/kernels/interpolate.h client/cpu/kernels/lags.cpp client/cpu/kernels/lags.h \
  client/cpu/kernels/lanes-inl.h client/cpu/kernels/layout.h client/cpu/kernels/power.cpp \
  client/cpu/kernels/power.h client/cpu/kernels/spike_gate.cpp client/cpu/kernels/spike_gate.h \
  client/cpu/kernels/strip_gates.cpp client/cpu/kernels/strip_gates.h client/cpu/kernels/targets.h \
  client/cpu/ladder_climb.h client/cpu/nominations.h client/cpu/series.h \
  client/cpu/series_checks.h client/cpu/shared_waterfall.h client/cpu/simd_targets.h \
  client/cpu/sparse_fold.h client/cpu/stage_clock.h client/cpu/strip_screen.h client/cpu/tables.h
