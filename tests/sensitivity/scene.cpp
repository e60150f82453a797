#include "tests/sensitivity/scene.h"

#include <algorithm>
#include <initializer_list>
#include <stdexcept>
#include <string_view>

namespace starsieve::sensitivity {
namespace {

// `names` are in the order of the enumeration.
template <typename Enum>
Enum named(const std::string& value, std::initializer_list<std::string_view> names) {
  const auto* found = std::find(names.begin(), names.end(), value);
  if (found == names.end()) throw std::invalid_argument("unknown value: " + value);
  return static_cast<Enum>(found - names.begin());
}

void set_field(Scene& scene, const std::string& name, const std::string& value) {
  if (name == "screen") {
    scene.screen = value;
  } else if (name == "noise") {
    scene.noise = value;
  } else if (name == "seed") {
    scene.seed = std::stoull(value);
  } else if (name == "kind") {
    scene.kind = named<Kind>(value, {"spike", "autocorr", "gaussian", "pulse", "triplet"});
  } else if (name == "motion") {
    scene.motion = named<synth::Motion>(value, {"drifting", "tracking"});
  } else if (name == "length") {
    scene.length = std::stoi(value);
  } else if (name == "place") {
    scene.place = named<Place>(
        value, {"between_rates", "between_bins", "band_edge", "spectrum_edge", "beside_tone",
                "uneven_noise", "short_delays", "slow_lags", "contest"});
  } else if (name == "tone") {
    scene.tone = std::stod(value);
  } else if (name == "aside") {
    scene.aside = std::stod(value);
  } else if (name == "squeeze") {
    scene.squeeze = std::stoi(value);
  } else if (name == "thresholds") {
    scene.thresholds = std::stod(value);
  } else if (name == "rate") {
    scene.rate = std::stod(value);
  } else if (name == "steps") {
    scene.steps = std::stoi(value);
  } else if (name == "rounds") {
    scene.rounds = std::stoi(value);
  } else if (name == "count") {
    scene.count = std::stoi(value);
  } else if (name == "reach") {
    scene.reach = std::stoi(value);
  } else if (name == "alone") {
    scene.alone = named<bool>(value, {"no", "yes"});
  } else {
    throw std::invalid_argument("unknown field: " + name);
  }
}

}  // namespace

Scene parse_scene(std::span<char* const> words) {
  Scene scene;
  for (const std::string word : words) {
    const std::size_t equals = word.find('=');
    set_field(scene, word.substr(0, equals), word.substr(equals + 1));
  }
  if (scene.length < 1 || scene.count < 1 || scene.rounds < 1 || !(scene.rate > 0)) {
    throw std::invalid_argument("a scene needs a length, a count and a rate; see scene.h");
  }
  if (scene.squeeze < 2 || scene.length % scene.squeeze != 0) {
    throw std::invalid_argument("the squeeze has to divide the length");
  }
  return scene;
}

}  // namespace starsieve::sensitivity
