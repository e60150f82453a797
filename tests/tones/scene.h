// A workunit's worth of noise, to which a test adds tones and interference.
#pragma once

#include <functional>
#include <vector>

#include "engine/plan/tone_plan.h"
#include "engine/search/search.h"

namespace starsieve::tone_tests {

struct Layout {
  double sample_rate = 9765.625;
  std::int64_t samples = 1 << 20;
  double max_drift = 20;
  Depth depth = Depth::quick;
  int polarisations = 1;
  double false_alarms = 1e-3;
};

// As long as a production workunit, and an eighth as wide.
inline constexpr Layout kNarrow{9765.625 / 8, 1 << 17, 4};

struct Planted {
  double freq = 0;  // Hz from `base`, at the start
  double drift = 0;
  double snr = 0;  // in each polarisation
  double begin = 0;
  double end = 1e9;
  std::function<double(double seconds)> stray{};  // Hz, added to the line
};

class Scene {
 public:
  Scene(const Layout& layout, std::uint64_t seed);

  void add(const Planted& tone);
  // More noise, of that power, between two frequencies and two times.
  void add_noise(double power, double low, double high, double begin, double end);
  // Multiplies the power at each frequency.
  void filter(const std::function<double(double freq)>& gain);

  double seconds() const { return static_cast<double>(header.nsamples) / header.sample_rate; }
  // With the CPU screen.
  SearchResult search(SearchOptions options = {}) const;
  std::vector<Signal> tones() const;

  // Hz, by which a signal lies above a planted tone's line, at the signal's own middle.
  double miss(const Signal& signal, const Planted& tone) const;
  bool is_on(const Signal& signal, const Planted& tone, double hertz) const;

  WorkunitHeader header;
  std::vector<Sample> samples;

 private:
  std::uint64_t seed_;
};

std::vector<Signal> of_kind(const SearchResult& result, Kind kind);

}  // namespace starsieve::tone_tests
