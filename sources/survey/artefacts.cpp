// A loud tone has ghosts: tracks that follow from its own by arithmetic. A much weaker detection
// that lies on one from end to end is that ghost. Taking a real tone for one is the worse mistake,
// so a match has to be too close for chance.
#include "sources/survey/artefacts.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace starsieve::survey {
namespace {

constexpr double kSpikeHertz = 5;  // to either side of the band's centre and edges
constexpr double kGhostHertz = 1;
constexpr double kSkirtHertz = 10;
constexpr double kGhostSeconds = 4;  // by which a ghost may seem to outlast its parent
// Of the band, to either side of a ghost, however vague its parent's track is.
constexpr double kWidestMatch = 1e-3;
// Bounds on the work: ghosts come from the loudest tones of a band, and of each channel.
constexpr std::size_t kLoudestInBand = 32;
constexpr std::size_t kLoudestInChannel = 8;
constexpr std::size_t kLoudestMixed = 4;
// A quantiser bends only a tone that rivals the noise of its whole band.
constexpr double kBendingShare = 0.01;
// The most that each kind of ghost has of its parent's power. The m-th harmonic has 1 / m² when a
// quantiser keeps only the sign.
constexpr double kSkirtShare = 1e-3;
constexpr double kAliasShare = 1e-3;
constexpr double kImageShare = 0.02;
constexpr double kHarmonicShare = 2;
constexpr double kMixedShare = 0.5;
// Quantising I and Q alike gives -3, 5, -7 and so on; an offset or an imbalance gives the rest.
constexpr std::array kHarmonics = {-3, 5, -7, 9, -11, 13, -15, 17, -19, 21, 2, -2, 3, -5};

struct Ghost {
  const Detection* parent;
  const char* name;
  Line line;
  double repeat;  // Hz; it also lies at every multiple of this from the line
  double blur;    // Hz
  double most_snr;
};

// An unsteady tone's errors come from its width, and would count that several times over.
double blur_of(const Detection& tone) {
  return tone.width +
         std::min(kAgreeingErrors * tone.line.error_at(tone.last), 2 * kGhostHertz + tone.width);
}

bool lies_on(const Detection& tone, const Line& line, double repeat, double reach) {
  const auto near_at = [&](double time) {
    const double gap = tone.line.freq_at(time) - line.freq_at(time);
    return std::abs(repeat > 0 ? std::remainder(gap, repeat) : gap) <= reach;
  };
  return tone.drift_measured ? near_at(tone.first) && near_at(tone.last) : near_at(tone.line.time);
}

bool is_ghost(const Detection& tone, const Ghost& ghost) {
  const Detection& parent = *ghost.parent;
  if (&tone == &parent || tone.snr > ghost.most_snr) return false;
  // A faint tone's time is known only roughly, so just its middle half has to fit.
  const double spare = kGhostSeconds + tone.duration() / 4;
  if (tone.first < parent.first - spare || tone.last > parent.last + spare) return false;
  double reach = ghost.blur + blur_of(tone);
  if (ghost.repeat > 0) reach = std::min(reach, kGhostHertz + kWidestMatch * ghost.repeat);
  return lies_on(tone, ghost.line, ghost.repeat, reach);
}

// The track whose distance from the centre is `times` that of the parent's.
Ghost multiple_of(const Detection& parent, const Sampling& sampling, int times, const char* name,
                  double share) {
  const Line line = {.time = parent.line.time,
                     .freq = sampling.centre + times * (parent.line.freq - sampling.centre),
                     .drift = times * parent.line.drift};
  return {
      &parent,           name, line, sampling.rate, kGhostHertz + std::abs(times) * blur_of(parent),
      share * parent.snr};
}

// What a quantiser makes of the tones in its band, which come loudest first.
void add_distortion(std::vector<Ghost>& ghosts, std::span<const Detection* const> loud,
                    const Sampling& sampling) {
  for (std::size_t i = 0; i < loud.size() && loud[i]->snr >= kBendingShare * sampling.rate; ++i) {
    const Detection& parent = *loud[i];
    // Noise that is stronger than the tone smooths the quantiser, and the high orders most.
    const double bending = std::min(std::sqrt(parent.snr / sampling.rate), 1.0);
    for (const int times : kHarmonics) {
      const double share =
          kHarmonicShare / (times * times) * std::pow(bending, std::abs(times) - 1);
      ghosts.push_back(multiple_of(parent, sampling, times, "a harmonic", share));
    }
    if (i >= kLoudestMixed) continue;
    for (const Detection* other : loud.first(std::min(loud.size(), kLoudestMixed))) {
      if (other == &parent) continue;
      for (const int times : {2, -2}) {  // 2a - b and -2a - b, the products of third order
        Ghost ghost = multiple_of(parent, sampling, times, "an intermodulation product", 0);
        ghost.line.freq -= other->line.freq_at(parent.line.time) - sampling.centre;
        ghost.line.drift -= other->line.drift;
        ghost.blur += blur_of(*other);
        ghost.most_snr = kMixedShare * std::min(parent.snr, other->snr);
        ghosts.push_back(ghost);
      }
    }
  }
}

std::vector<Ghost> ghosts_in_band(std::span<const Detection* const> loud) {
  std::vector<Ghost> ghosts;
  const Sampling& receiver = loud.front()->receiver;
  for (const Detection* parent : loud) {
    ghosts.push_back({parent, "the skirt", parent->line, 0, kSkirtHertz + 2 * blur_of(*parent),
                      kSkirtShare * parent->snr});
    ghosts.push_back(multiple_of(*parent, parent->channel, 1, "an alias", kAliasShare));
    ghosts.push_back(multiple_of(*parent, receiver, -1, "the mirror image", kImageShare));
  }
  add_distortion(ghosts, loud, receiver);
  return ghosts;
}

// A tone that leaves the band at one edge comes back at the other, at any strength.
bool wraps_from(const Detection& tone, const Detection& parent) {
  const double rate = parent.receiver.rate;
  const double gap = std::abs(tone.line.freq - parent.line.freq_at(tone.line.time));
  return gap > rate / 2 && gap < 3 * rate / 2 && tone.energy() < parent.energy() &&
         lies_on(tone, parent.line, rate, kGhostHertz + blur_of(parent) + blur_of(tone));
}

std::string describe(const char* name, const Detection& parent) {
  return fmt::format("{} of the tone at {:.6f} MHz", name, parent.line.freq / 1e6);
}

std::string cause_among(const Detection& tone, std::span<const Ghost> ghosts) {
  for (const Ghost& ghost : ghosts) {
    if (is_ghost(tone, ghost)) return describe(ghost.name, *ghost.parent);
  }
  return {};
}

std::string fixed_cause(const Detection& tone) {
  const Sampling& receiver = tone.receiver;
  if (drifts(tone)) return {};
  const double reach = kSpikeHertz + blur_of(tone);
  if (lies_on(tone, {.freq = receiver.centre}, 0, reach)) return "the receiver's centre spike";
  if (lies_on(tone, {.freq = receiver.centre + receiver.rate / 2}, receiver.rate, reach)) {
    return "the edge of the band";
  }
  return {};
}

using Tones = std::vector<const Detection*>;

Tones loudest(Tones tones, std::size_t most) {
  std::ranges::stable_sort(tones, std::greater(), &Detection::snr);
  tones.resize(std::min(tones.size(), most));
  return tones;
}

}  // namespace

std::vector<std::string> find_artefacts(std::span<const Detection> stretch) {
  std::vector<std::string> causes(stretch.size());
  std::map<double, Tones> bands;
  std::map<std::int64_t, Tones> channels;
  for (std::size_t i = 0; i < stretch.size(); ++i) {
    causes[i] = fixed_cause(stretch[i]);
    if (!causes[i].empty()) continue;
    bands[stretch[i].receiver.centre].push_back(&stretch[i]);
    if (stretch[i].requantised) channels[stretch[i].workunit].push_back(&stretch[i]);
  }
  const auto blame = [&](const Detection* tone, std::string cause) {
    std::string& known = causes[tone - stretch.data()];
    if (known.empty()) known = std::move(cause);
  };

  for (const auto& [centre, tones] : bands) {
    const std::vector<Ghost> ghosts = ghosts_in_band(loudest(tones, kLoudestInBand));
    Tones at_edges;
    for (const Detection* tone : tones) {
      blame(tone, cause_among(*tone, ghosts));
      const double room = tone->receiver.rate / 2 - std::abs(tone->line.freq - centre);
      const double sweep = std::abs(tone->line.drift) * (tone->stretch_end - tone->stretch_start);
      if (room <= sweep + blur_of(*tone)) at_edges.push_back(tone);
    }
    for (const Detection* tone : at_edges) {
      for (const Detection* parent : at_edges) {
        if (wraps_from(*tone, *parent)) blame(tone, describe("an alias", *parent));
      }
    }
  }
  for (const auto& [workunit, tones] : channels) {
    std::vector<Ghost> ghosts;
    add_distortion(ghosts, loudest(tones, kLoudestInChannel), tones.front()->channel);
    for (const Detection* tone : tones) blame(tone, cause_among(*tone, ghosts));
  }
  return causes;
}

}  // namespace starsieve::survey
