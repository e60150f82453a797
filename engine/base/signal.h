// One signal of a result. Members carry the names of the result's elements.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace starsieve {

// In the order in which a result lists its best signals. A blank is no detection, but a part of the
// workunit that could not be searched for tones.
enum class Kind : std::uint8_t { spike, autocorr, gaussian, pulse, triplet, tone, blank };

// The five kinds that the steps of the schedule are searched for.
inline constexpr std::array kKinds = {Kind::spike, Kind::autocorr, Kind::gaussian, Kind::pulse,
                                      Kind::triplet};
inline constexpr std::array kAllKinds = {Kind::spike,   Kind::autocorr, Kind::gaussian, Kind::pulse,
                                         Kind::triplet, Kind::tone,     Kind::blank};

constexpr bool is_from_tone_finder(Kind kind) { return kind >= Kind::tone; }

constexpr std::string_view name_of(Kind kind) {
  constexpr std::array<std::string_view, kAllKinds.size()> kNames = {
      "spike", "autocorr", "gaussian", "pulse", "triplet", "tone", "blank"};
  return kNames[static_cast<std::size_t>(kind)];
}

template <typename T>
struct PerKind : std::array<T, kAllKinds.size()> {
  T& operator[](Kind kind) { return this->data()[static_cast<std::size_t>(kind)]; }
  const T& operator[](Kind kind) const { return this->data()[static_cast<std::size_t>(kind)]; }
};

// Why a part of a workunit was not searched for tones. Results give the number.
enum class BlankCause : std::uint8_t {
  tone = 1,     // the track of a tone, which had to be taken out
  burst = 2,    // broadband interference
  empty = 3,    // no noise: outside the passband, or lost samples
  crowded = 4,  // a limit was reached, so tones fainter than `snr` may be missing
};

struct Signal {
  Kind kind = Kind::spike;
  double peak_power = 0;
  double mean_power = 0;
  double time = 0;            // Julian day
  double ra = 0;              // hours
  double decl = 0;            // degrees
  double freq = 0;            // Hz, at the start of the recording
  double detection_freq = 0;  // Hz, at `time`
  double chirp_rate = 0;      // Hz/s
  std::int64_t fft_len = 0;

  double delay = 0;  // s; autocorrelations

  double sigma = 0;  // Gaussians, and the three below
  double chisqr = 0;
  double null_chisqr = 0;
  double max_power = 0;

  double period = 0;  // s; pulses and triplets
  double snr = 0;     // pulses; for a tone, its power while on over that of the noise in 1 Hz
  double thresh = 0;  // pulses and tones
  std::int64_t len_prof = 0;  // pulses

  std::vector<std::uint8_t> pot;  // power over time, scaled to 255; Gaussians and short pulses

  // Tones and blanks. Each follows the line freq + chirp_rate · t from `start` for `duration`, and
  // `time` is the middle of that. A tone's peak_power is the sum along its track, mean_power what
  // noise alone would sum to, and `thresh` what the sum had to reach.
  double start = 0;     // s since the start of the workunit
  double duration = 0;  // s
  double width = 0;     // Hz, of the strip about the line that holds it; 0 for a clean tone

  // Tones. The errors are standard deviations.
  double freq_error = 0;   // Hz, of detection_freq
  double drift_error = 0;  // Hz/s
  double snr_error = 0;
  double curvature = 0;             // Hz/s², by which the drift changes; 0 unless it shows
  std::int64_t drift_resolved = 0;  // 0 if it was too short to show a drift: chirp_rate is then 0

  // Blanks.
  double share = 0;        // of the strip, that was not searched
  std::int64_t cause = 0;  // a BlankCause

  bool operator==(const Signal&) const = default;
};

}  // namespace starsieve
