// What --help says below the options.
#pragma once

namespace starsieve::wu {

inline constexpr const char* kMainHelp = R"(Each subcommand has its own --help.

Examples:
  starsieve-wu split sky.sigmf-meta -o workunits
  starsieve-wu info workunits/*.wu
  starsieve-wu synth --signal spike,power=40,drift=1.5 -o test.wu

Exit status: 0 done, 1 unusable input or a failed write, 2 a wrong command line.)";

inline constexpr const char* kInfoHelp = R"(Examples:
  starsieve-wu info work_unit.sah
  starsieve-wu info --set chirp_limit=5 workunits/*.wu)";

inline constexpr const char* kSynthHelp =
    R"(A signal is KIND[,PROPERTY=VALUE]..., where KIND is spike, autocorr, gaussian, pulse or triplet:
  power=P       the peak_power that the finder will measure; for a Gaussian, peak_power over
                mean_power (default: 1.5 times the threshold). Fewer than 16 bits lose some of it
  freq=HZ       on the sky, at the start of the workunit; or offset=HZ from the band's base
  drift=HZ/S    (default: 0)
  time=S        from the start (default: the middle; for a spike, a fifth of the way)
  fft_len=N     the FFT length at which it has that power (default: one that suits the kind)
  period=S      of a pulse or a triplet
  delay=S       of an autocorrelation, as a result gives it
  steady        makes a spike a tone that lasts the whole workunit
Each signal is printed as it was placed: times and periods move to the nearest that can be found.

Examples:
  starsieve-wu synth --seed 7 -o noise.wu
  starsieve-wu synth --samples 65536 --set chirp_limit=1 --signal pulse --signal triplet -o small.wu
  starsieve-wu synth --into real.wu --signal spike,power=30,offset=-1200,drift=0.4 -o injected.wu)";

inline constexpr const char* kSplitHelp =
    R"(Examples:
  starsieve-wu split sky.sigmf-meta -o workunits
  starsieve-wu split sky.sigmf-meta --band 1420.3M:1420.5M --ra 19.42 --dec -26.95 -o workunits
  starsieve-wu split scan.0000.raw --band 1420M:1421M --depth quick -o workunits
  starsieve-wu split iq.wav --frequency 1420.4M --time 2026-03-01T21:30:00Z -o workunits
  rtl_sdr -f 1420.4M -s 2.4M - | starsieve-wu split - --format cu8 \
      --sample-rate 2.4M --frequency 1420.4M --time now -o workunits)";

inline constexpr const char* kSimulateHelp = R"(A tone is PROPERTY=VALUE,...:
  freq=HZ       on the sky, at the start of the recording; or offset=HZ from --frequency
  drift=HZ/S    (default: 0)
  snr=RATIO     its power over that of the noise in 1 Hz (default: 10). A spectrum of T seconds
                shows it with a peak_power of about RATIO times T
  start=S, end=S  when it is on (default: throughout)

Example:
  starsieve-wu simulate --seconds 30 --tone freq=1420.005M,drift=-0.8,snr=5 -o sky)";

}  // namespace starsieve::wu
