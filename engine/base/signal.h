// One signal of a result. Members carry the names of the result's elements.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace starsieve {

// In the order in which a result lists its best signals.
enum class Kind : std::uint8_t { spike, autocorr, gaussian, pulse, triplet };

inline constexpr std::array kKinds = {Kind::spike, Kind::autocorr, Kind::gaussian, Kind::pulse,
                                      Kind::triplet};

constexpr std::string_view name_of(Kind kind) {
  constexpr std::array<std::string_view, kKinds.size()> kNames = {"spike", "autocorr", "gaussian",
                                                                  "pulse", "triplet"};
  return kNames[static_cast<std::size_t>(kind)];
}

template <typename T>
struct PerKind : std::array<T, kKinds.size()> {
  T& operator[](Kind kind) { return this->data()[static_cast<std::size_t>(kind)]; }
  const T& operator[](Kind kind) const { return this->data()[static_cast<std::size_t>(kind)]; }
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
  double snr = 0;     // pulses, and the two below
  double thresh = 0;
  std::int64_t len_prof = 0;

  std::vector<std::uint8_t> pot;  // power over time, scaled to 255; Gaussians and short pulses

  bool operator==(const Signal&) const = default;
};

}  // namespace starsieve
