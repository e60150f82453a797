// What a workunit says about its recording and how to search it. Members carry the names of the
// header's elements.
#pragma once

#include <complex>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace starsieve {

// Input that cannot be used. The message names the cause, and the field if there is one.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The complex conjugate of a radio's I/Q: a tone f Hz above `base` is exp(-2πi·f·t).
using Sample = std::complex<float>;

struct Pointing {
  double time = 0;  // Julian day
  double ra = 0;    // hours
  double dec = 0;   // degrees
};

struct ChirpRange {
  double chirp_limit = 0;          // Hz/s
  std::int64_t fft_len_flags = 0;  // the sum of the FFT lengths searched up to that rate
};

struct AnalysisSettings {
  // SETI@home's worker takes a gauss_null_chi_sq_thresh of 0, as in old workunits, to mean this.
  static constexpr double kDefaultNullChiSq = 1.89;

  double null_chi_sq_threshold() const {
    return gauss_null_chi_sq_thresh == 0 ? kDefaultNullChiSq : gauss_null_chi_sq_thresh;
  }
  // Once one Gaussian has been fitted, SETI@home's worker fits none whose peak, over its floor, is
  // lower than this.
  double gauss_fit_gate() const { return gauss_peak_power_thresh / 3; }

  double spike_thresh = 0;
  std::int64_t spikes_per_spectrum = 0;

  double autocorr_thresh = 0;
  std::int64_t autocorr_per_spectrum = 0;
  std::int64_t autocorr_fftlen = 0;
  std::int64_t autocorr_min_delay_bins = 0;

  double gauss_null_chi_sq_thresh = 0;
  double gauss_chi_sq_thresh = 0;
  double gauss_power_thresh = 0;
  double gauss_peak_power_thresh = 0;
  std::int64_t gauss_pot_length = 0;

  double pulse_thresh = 0;
  double pulse_display_thresh = 0;
  std::int64_t pulse_max = 0;
  std::int64_t pulse_min = 0;
  std::int64_t pulse_fft_max = 0;
  std::int64_t pulse_pot_length = 0;
  double pulse_beams = 0;

  double triplet_thresh = 0;
  std::int64_t triplet_max = 0;
  std::int64_t triplet_min = 0;

  double pot_overlap_factor = 0;
  double pot_t_offset = 0;
  double pot_min_slew = 0;  // degrees/s
  double pot_max_slew = 0;  // degrees/s

  double chirp_resolution = 0;
  std::int64_t analysis_fft_lengths = 0;
  std::vector<ChirpRange> chirps;

  std::int64_t bsmooth_boxcar_length = 0;
  std::int64_t bsmooth_chunk_size = 0;
  std::int64_t max_signals = 0;

  std::int64_t tone_fft_len = 0;  // 0 turns the tone finder off
  double tone_max_drift = 0;      // Hz/s
  double tone_false_alarms = 0;   // that noise may give in this workunit; 0 means 1
  std::int64_t max_tones = 0;     // 0 means kDefaultMostTones
  std::int64_t tones_only = 0;    // 1 turns the five other finders off
};

struct WorkunitHeader {
  // The second polarisation's samples follow all those of the first. Only the tone finder uses it.
  std::int64_t samples_held() const { return nsamples * polarisations; }
  bool has_own_band() const { return own_high > own_low; }

  std::string name;

  double start_ra = 0;          // hours
  double start_dec = 0;         // degrees
  double end_ra = 0;            // hours
  double end_dec = 0;           // degrees
  double true_angle_range = 0;  // degrees of sky crossed
  double time_recorded_jd = 0;
  std::int64_t nsamples = 0;  // of each polarisation
  std::int64_t polarisations = 1;
  std::int64_t pointing_unknown = 0;  // 1 if the positions only stand in for ones that nobody gave
  std::vector<Pointing> coords;

  std::string receiver_name;
  double beam_width = 0;   // degrees
  double center_freq = 0;  // MHz, at which beam_width holds

  std::int64_t ifft_len = 0;
  std::int64_t wu_bits_per_sample = 2;

  AnalysisSettings analysis;

  std::int64_t subband_number = 0;
  double center = 0;       // Hz
  double base = 0;         // Hz
  double sample_rate = 0;  // Hz
  // The part of the band that this workunit answers for, where its neighbours overlap it, in Hz on
  // the sky. Both are 0 for all of it.
  double own_low = 0;
  double own_high = 0;

  // The recording that it was cut from, if that is known.
  std::string recording_name;
  double recording_offset = 0;  // s from the recording's start to the workunit's
  double recording_center = 0;  // Hz on the sky, of the digitised band
  double recording_rate = 0;    // Hz: that band's width
};

}  // namespace starsieve
