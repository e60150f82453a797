#include "formats/header_fields.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>

#include "engine/base/limits.h"
#include "engine/plan/tone_plan.h"
#include "formats/text.h"

namespace starsieve {
namespace {

constexpr bool kOptional = false;

// The bounds keep what the search derives from a header finite, and its counts within an int.
constexpr double kMostCount = std::numeric_limits<std::int32_t>::max();
constexpr double kMostFlags = std::numeric_limits<std::uint32_t>::max();
constexpr double kMostSamples = limits::kSamples;
constexpr double kLeastThreshold = 1e-6;
constexpr double kMostThreshold = 1e8;
constexpr double kMostPerSpectrum = 1024;
constexpr double kMostHertz = 1e15;
constexpr double kMostSeconds = 1e12;
constexpr double kLastJulianDay = 1e7;

}  // namespace

std::string HeaderField::path() const {
  return parent.empty() ? std::string(name) : fmt::format("{}/{}", parent, name);
}

double HeaderField::value() const {
  return std::visit([](const auto* number) { return static_cast<double>(*number); }, member);
}

void HeaderField::parse(std::string_view text, std::string_view label) const {
  const auto refusal = [&](std::string_view why) {
    return InputError(fmt::format("{} is {}, which is {}", label, excerpt(text), why));
  };
  const auto number = parse_number(text.substr(0, text.find('#')));  // a remark may follow
  if (!number) {
    const bool has_comma = text.find(',') != std::string_view::npos;
    throw refusal(has_comma ? "not a number (use a decimal point, and no commas)" : "not a number");
  }
  if (!std::isfinite(*number)) throw refusal("not a finite number");
  if (double* const* real = std::get_if<double*>(&member)) {
    **real = *number + 0.0;
    return;
  }
  if (*number != std::floor(*number)) throw refusal("not a whole number");
  if (std::abs(*number) > 0x1p53) throw refusal(fmt::format("past the limit of {}", most));
  *std::get<std::int64_t*>(member) = static_cast<std::int64_t>(*number);
}

std::vector<HeaderField> fields_of(WorkunitHeader& h) {
  constexpr std::string_view kData = "group_info/data_desc";
  constexpr std::string_view kReceiver = "group_info/receiver_cfg";
  constexpr std::string_view kSplitter = "group_info/splitter_cfg";
  constexpr std::string_view kSubband = "subband_desc";
  constexpr std::string_view kRecording = "recording_desc";
  return {
      {kData, "start_ra", &h.start_ra, -24, 48, kOptional},
      {kData, "start_dec", &h.start_dec, -180, 180, kOptional},
      {kData, "end_ra", &h.end_ra, -24, 48, kOptional},
      {kData, "end_dec", &h.end_dec, -180, 180, kOptional},
      {kData, "true_angle_range", &h.true_angle_range, 0, 3600},
      {kData, "time_recorded_jd", &h.time_recorded_jd, 0, kLastJulianDay},
      {kData, "nsamples", &h.nsamples, 2, kMostSamples},
      {kReceiver, "beam_width", &h.beam_width, 1e-9, 360},
      {kReceiver, "center_freq", &h.center_freq, 1e-9, kMostHertz / 1e6},
      {kSplitter, "ifft_len", &h.ifft_len, 1, kMostSamples},
      {kSplitter, "wu_bits_per_sample", &h.wu_bits_per_sample, 2, 16, kOptional},
      {kSubband, "number", &h.subband_number, -kMostCount, kMostCount, kOptional},
      {kSubband, "center", &h.center, 1e-3, kMostHertz},
      {kSubband, "base", &h.base, -kMostHertz, kMostHertz},
      {kSubband, "sample_rate", &h.sample_rate, 1e-3, 1e10},
      {kData, "polarisations", &h.polarisations, 1, 2, kOptional, 1},
      {kData, "pointing_unknown", &h.pointing_unknown, 0, 1, kOptional, 0},
      {kSubband, "own_low", &h.own_low, -kMostHertz, kMostHertz, kOptional, 0},
      {kSubband, "own_high", &h.own_high, -kMostHertz, kMostHertz, kOptional, 0},
      {kRecording, "offset", &h.recording_offset, 0, kMostSeconds, kOptional, 0},
      {kRecording, "center", &h.recording_center, -kMostHertz, kMostHertz, kOptional, 0},
      {kRecording, "sample_rate", &h.recording_rate, 0, kMostHertz, kOptional, 0},
  };
}

std::vector<HeaderField> fields_of(AnalysisSettings& s) {
  return {
      {"", "spike_thresh", &s.spike_thresh, kLeastThreshold, kMostThreshold},
      {"", "spikes_per_spectrum", &s.spikes_per_spectrum, 0, kMostPerSpectrum},
      {"", "autocorr_thresh", &s.autocorr_thresh, 0, kMostThreshold, kOptional},
      {"", "autocorr_per_spectrum", &s.autocorr_per_spectrum, 0, kMostPerSpectrum, kOptional},
      {"", "autocorr_fftlen", &s.autocorr_fftlen, 0, kMostCount, kOptional},
      {"", "autocorr_min_delay_bins", &s.autocorr_min_delay_bins, 0, kMostCount, kOptional},
      {"", "gauss_null_chi_sq_thresh", &s.gauss_null_chi_sq_thresh, 0, kMostThreshold, kOptional},
      {"", "gauss_chi_sq_thresh", &s.gauss_chi_sq_thresh, kLeastThreshold, kMostThreshold},
      {"", "gauss_power_thresh", &s.gauss_power_thresh, 0, kMostThreshold},
      {"", "gauss_peak_power_thresh", &s.gauss_peak_power_thresh, 0, kMostThreshold},
      {"", "gauss_pot_length", &s.gauss_pot_length, 4, limits::kGaussPotLength},
      {"", "pulse_thresh", &s.pulse_thresh, 1, kMostThreshold},
      {"", "pulse_display_thresh", &s.pulse_display_thresh, 0, kMostThreshold},
      {"", "pulse_max", &s.pulse_max, 1, kMostCount},
      {"", "pulse_min", &s.pulse_min, 1, kMostCount},
      {"", "pulse_fft_max", &s.pulse_fft_max, 0, kMostCount},
      {"", "pulse_pot_length", &s.pulse_pot_length, 0, 65536},
      {"", "triplet_thresh", &s.triplet_thresh, 1.000001, kMostThreshold},
      {"", "triplet_max", &s.triplet_max, 0, kMostCount},
      {"", "triplet_min", &s.triplet_min, 1, kMostCount},
      {"", "pot_overlap_factor", &s.pot_overlap_factor, 0, 1},
      {"", "pot_t_offset", &s.pot_t_offset, 0, 1000},
      {"", "pot_min_slew", &s.pot_min_slew, 0, 1e9},
      {"", "pot_max_slew", &s.pot_max_slew, 0, 1e9},
      {"", "chirp_resolution", &s.chirp_resolution, 1e-9, 1e9},
      {"", "analysis_fft_lengths", &s.analysis_fft_lengths, 1, kMostFlags},
      {"", "bsmooth_boxcar_length", &s.bsmooth_boxcar_length, 1, kMostSamples},
      {"", "bsmooth_chunk_size", &s.bsmooth_chunk_size, 1, kMostSamples},
      {"", "pulse_beams", &s.pulse_beams, 0.01, 100},
      {"", "max_signals", &s.max_signals, 1, kMostCount},
      {"", "tone_fft_len", &s.tone_fft_len, 0, kMostSamples, kOptional, 0},
      {"", "tone_max_drift", &s.tone_max_drift, 0, 1e9, kOptional, 0},
      {"", "tone_false_alarms", &s.tone_false_alarms, 0, kMostTones, kOptional, 0},
      {"", "max_tones", &s.max_tones, 0, kMostTones, kOptional, 0},
      {"", "tones_only", &s.tones_only, 0, 1, kOptional, 0},
  };
}

std::vector<HeaderField> fields_of(ChirpRange& range) {
  return {{"", "chirp_limit", &range.chirp_limit, 0, 1e9},
          {"", "fft_len_flags", &range.fft_len_flags, 0, kMostFlags}};
}

std::vector<HeaderField> fields_of(Pointing& pointing) {
  return {{"", "time", &pointing.time, 0, kLastJulianDay},
          {"", "ra", &pointing.ra, -24, 48},
          {"", "dec", &pointing.dec, -180, 180}};
}

}  // namespace starsieve
