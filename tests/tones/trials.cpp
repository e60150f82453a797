// Seeded trials of the tone finder in production workunits, as CSV. docs/tones.md has the method.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <exception>
#include <functional>
#include <string>
#include <vector>

#include "engine/synth/noise.h"
#include "tests/tones/scene.h"

namespace starsieve::tone_tests {
namespace {

constexpr const char* kTrialsUsage = R"(Usage:
  tone_trials planted quick|deep SEED WORKUNITS TONES SNR   a row for each planted tone
  tone_trials noise quick|deep SEED WORKUNITS               a row for each workunit
  tone_trials times                                         CPU seconds under interference
)";

Layout with_one_false_alarm(const std::string& depth) {
  return {.depth = depth == "deep" ? Depth::deep : Depth::quick, .false_alarms = 1};
}

// Half way, each is in a slot of the band of its own. Their tracks cross.
std::vector<Planted> plant_at_random(Scene& scene, int count, double snr, std::uint64_t seed) {
  synth::Random random(seed * 104729);
  const double band = scene.header.sample_rate;
  std::vector<Planted> planted;
  for (int slot = 0; slot < count; ++slot) {
    const double drift = (2 * random.uniform() - 1) * scene.header.analysis.tone_max_drift;
    const double middle = ((slot + 0.8 * random.uniform()) / count - 0.5) * band;
    scene.add(planted.emplace_back(Planted{middle - drift * scene.seconds() / 2, drift, snr}));
  }
  return planted;
}

// The last three columns are misses over the stated errors.
void print_planted(const Layout& layout, int seed, int workunits, int count, double snr) {
  fmt::print("workunit,rows_of_workunit,drift,rows,freq_sigmas,drift_sigmas,snr_sigmas\n");
  for (int index = 0; index < workunits; ++index) {
    Scene scene(layout, seed + index);
    const std::vector<Planted> planted = plant_at_random(scene, count, snr, seed + index);
    const std::vector<Signal> found = scene.tones();
    for (const Planted& tone : planted) {
      const auto is_it = [&](const Signal& signal) { return scene.is_on(signal, tone, 1); };
      fmt::print("{},{},{:.3f},{},", index, found.size(), tone.drift,
                 std::ranges::count_if(found, is_it));
      const auto row = std::ranges::find_if(found, is_it);
      if (row == found.end()) {
        fmt::print(",,\n");
        continue;
      }
      fmt::print("{:.2f},{:.2f},{:.2f}\n", scene.miss(*row, tone) / row->freq_error,
                 (row->chirp_rate - tone.drift) / row->drift_error,
                 (row->snr - snr) / row->snr_error);
    }
  }
}

void print_noise(const Layout& layout, int seed, int workunits) {
  fmt::print("workunit,tones,blanks_but_their_tracks\n");
  for (int index = 0; index < workunits; ++index) {
    const SearchResult result = Scene(layout, seed + index).search();
    fmt::print("{},{},{}\n", index, result.state.reported[Kind::tone],
               std::ranges::count_if(of_kind(result, Kind::blank), [](const Signal& blank) {
                 return blank.cause != static_cast<int>(BlankCause::tone);
               }));
  }
}

void add_carriers(Scene& scene, int count) {
  for (int i = 0; i < count; ++i) {
    scene.add(
        {(1.0 * i / count - 0.5) * 9700, 0, 10 * std::pow(1e3, i * 37 % count * 1.0 / count)});
  }
}

void add_bursts(Scene& scene, int count, double hertz, double seconds) {
  synth::Random random(count);
  for (int i = 0; i < count; ++i) {
    const double low = (9700 - hertz) * random.uniform() - 4850;
    const double begin = 100 * random.uniform();
    scene.add_noise(300, low, low + hertz, begin, begin + seconds);
  }
}

void add_wanderers(Scene& scene, int count) {
  for (int i = 0; i < count; ++i) {
    scene.add({.freq = (1.0 * i / count - 0.5) * 9700, .snr = 1e3, .stray = [=](double time) {
                 return 5 * std::sin(time / 6 + i);
               }});
  }
}

void print_times() {
  const std::vector<std::pair<const char*, std::function<void(Scene&)>>> kinds = {
      {"noise", [](Scene&) {}},
      {"50 carriers", [](Scene& scene) { add_carriers(scene, 50); }},
      {"200 carriers", [](Scene& scene) { add_carriers(scene, 200); }},
      {"400 carriers", [](Scene& scene) { add_carriers(scene, 400); }},
      {"50 wandering carriers", [](Scene& scene) { add_wanderers(scene, 50); }},
      {"100 crossing tones of snr 1000", [](Scene& scene) { plant_at_random(scene, 100, 1e3, 1); }},
      {"100 crossing tones of snr 2", [](Scene& scene) { plant_at_random(scene, 100, 2, 1); }},
      {"100 broadband bursts", [](Scene& scene) { add_bursts(scene, 100, 5000, 0.2); }},
      {"1000 narrow bursts", [](Scene& scene) { add_bursts(scene, 1000, 100, 0.5); }},
  };
  fmt::print("scene,tones,cpu_seconds,over_noise\n");
  double of_noise = 0;
  for (const auto& [name, fill] : kinds) {
    Scene scene({}, 1);
    fill(scene);
    double least = HUGE_VAL;
    std::size_t tones = 0;
    for (int run = 0; run < 3; ++run) {
      const std::clock_t before = std::clock();
      tones = scene.tones().size();
      least = std::min(least, static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC);
    }
    if (of_noise == 0) of_noise = least;
    fmt::print("{},{},{:.3f},{:.2f}\n", name, tones, least, least / of_noise);
  }
}

int run_trials(const std::vector<std::string>& words) {
  const auto whole = [&](int index) { return std::stoi(words[index]); };
  if (words.size() == 6 && words[0] == "planted") {
    print_planted(with_one_false_alarm(words[1]), whole(2), whole(3), whole(4),
                  std::stod(words[5]));
  } else if (words.size() == 4 && words[0] == "noise") {
    print_noise(with_one_false_alarm(words[1]), whole(2), whole(3));
  } else if (words.size() == 1 && words[0] == "times") {
    print_times();
  } else {
    fmt::print(stderr, kTrialsUsage);
    return 2;
  }
  return 0;
}

}  // namespace
}  // namespace starsieve::tone_tests

int main(int argc, char** argv) {
  try {
    return starsieve::tone_tests::run_trials({argv + 1, argv + argc});
  } catch (const std::exception& error) {
    fmt::print(stderr, "tone_trials: {}\n", error.what());
    return 1;
  }
}
