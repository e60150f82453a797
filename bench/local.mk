bench_PARTS = \
  bench/bell_fit_bench.cpp bench/buffer_bench.cpp bench/byte_segment_bench.cpp \
  bench/coarse_autocorrs_bench.cpp bench/coarse_spikes_bench.cpp bench/comb_fold_bench.cpp \
  bench/dechirp_bench.cpp bench/fft_bench.cpp bench/float_fold_bench.cpp \
  bench/float_spectra_bench.cpp bench/half_bin_spectrum_bench.cpp bench/interpolate_bench.cpp \
  bench/judge_bench.cpp \
  bench/ladder_climb_bench.cpp bench/lags_bench.cpp bench/power_bench.cpp bench/series_bench.cpp \
  bench/shared_waterfall_bench.cpp bench/sparse_fold_bench.cpp bench/spike_taps_bench.cpp \
  bench/strip_screen_bench.cpp
EXTRA_DIST += $(bench_PARTS) bench/baseline.json bench/yardstick.cpp

# Built only by `make kernel_bench`.
if HAVE_BENCHMARK
EXTRA_PROGRAMS += kernel_bench
nodist_kernel_bench_SOURCES = bench_parts.cpp
kernel_bench_SOURCES = bench/folding.h bench/kernel_bench.cpp bench/production.h
kernel_bench_CPPFLAGS = $(AM_CPPFLAGS) $(BENCHMARK_CFLAGS)
kernel_bench_LDADD = $(CORE_ARCHIVES) $(CORE_LIBS) $(BENCHMARK_LIBS)
endif
