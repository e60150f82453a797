// An autocorrelation is a waveform that repeats after a delay, which shows as a ripple across the
// spectrum, and so as a peak in the spectrum's cosine transform.
#include "engine/base/phasor.h"
#include "engine/base/rounding.h"
#include "engine/judge/finders.h"
#include "engine/judge/peaks.h"
#include "engine/judge/plain.h"

namespace starsieve {

// With the even bins going up and the odd bins coming down it is a real transform, which packs into
// a complex one of half the length.
std::vector<double> plain::squared_cosine_transform(std::span<const double> power, const Fft& fft) {
  const int length = static_cast<int>(power.size());
  const int half = length / 2;
  const auto reordered = [&](int n) { return power[n < half ? 2 * n : 2 * (length - n) - 1]; };
  SplitComplex packed(half);
  for (int n = 0; n < half; ++n) {
    packed.re[n] = reordered(2 * n);
    packed.im[n] = reordered(2 * n + 1);
  }
  fft.transform(packed.re.data(), packed.im.data(), half);
  SplitComplex z(half + 1);
  for (int m = 0; m <= half; ++m) {
    const int place = fft.place(m & (half - 1), half);
    z.re[m] = packed.re[place];
    z.im[m] = packed.im[place];
  }

  std::vector<double> squares(half);
  for (int m = 0; m < half; ++m) {
    const Phasor even{z.re[m] + z.re[half - m], z.im[m] - z.im[half - m]};
    const Phasor odd{z.im[m] + z.im[half - m], z.re[half - m] - z.re[m]};
    const Phasor a = phasor(0.25 * m / length);
    const Phasor b = phasor(1.25 * m / length);
    const double term = (even.re * a.re - even.im * a.im + odd.re * b.re - odd.im * b.im) / 2;
    squares[m] = term * term;
  }
  return squares;
}

double find_autocorrs(StepFindings& findings, int t, std::span<const double> spectrum,
                      const Fft& fft) {
  return find_autocorrs(findings, t, plain::squared_cosine_transform(spectrum, fft));
}

double find_autocorrs(StepFindings& findings, int t, std::span<const double> squares) {
  const AnalysisSettings& settings = findings.settings;
  const double mean = mean_of(squares) / 2;  // the rule divides N/2 terms by N
  const PeakRule rule{Kind::autocorr,
                      static_cast<int>(std::max<std::int64_t>(settings.autocorr_min_delay_bins, 1)),
                      settings.autocorr_per_spectrum, settings.autocorr_thresh};
  return find_peaks(findings, t, squares, mean, rule, [&](int lag) {
    Signal signal = findings.signal_at(Kind::autocorr, 0, t);
    signal.delay = f32(lag / findings.plan.header.sample_rate);
    return signal;
  });
}

}  // namespace starsieve
