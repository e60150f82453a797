#include "sources/survey/artefacts.h"

#include <algorithm>
#include <map>

#include "sources/survey/distortion.h"

namespace starsieve::survey {
namespace {

constexpr double kSpikeHertz = 5;  // to either side of the band's centre and edges
constexpr double kSkirtHertz = 10;
constexpr std::size_t kLoudestInBand = 32;  // whose ghosts are looked for, to bound the work
// The most that each kind of ghost has of its parent's power.
constexpr double kSkirtShare = 1e-3;
constexpr double kAliasShare = 1e-3;
constexpr double kImageShare = 0.02;
constexpr double kSidebandShare = 0.6;  // phase modulation by 1.2 radians gives so much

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

Ghost beside(const Detection& parent, double distance, const char* name, double share) {
  Ghost ghost = {&parent, name, parent.line, 0, kGhostHertz + blur_of(parent), share * parent.snr};
  ghost.line.freq += distance;
  return ghost;
}

std::vector<Ghost> linear_ghosts_of(const Detection& parent) {
  Ghost skirt = beside(parent, 0, "the skirt", kSkirtShare);
  skirt.blur = kSkirtHertz + 2 * blur_of(parent);
  return {skirt, multiple_of(parent, parent.channel, 1, "an alias", kAliasShare * parent.snr),
          multiple_of(parent, parent.receiver, -1, "the mirror image", kImageShare * parent.snr)};
}

bool is_at_edge(const Detection& tone) {
  const double room = tone.receiver.rate / 2 - std::abs(tone.line.freq - tone.receiver.centre);
  const double sweep = std::abs(tone.line.drift) * (tone.stretch_end - tone.stretch_start);
  return room <= sweep + blur_of(tone);
}

// A tone that leaves the band at one edge comes back at the other, at any strength.
bool wraps_from(const Detection& tone, const Detection& parent) {
  const double rate = parent.receiver.rate;
  const double gap = std::abs(tone.line.freq - parent.line.freq_at(tone.line.time));
  return gap > rate / 2 && gap < 3 * rate / 2 && tone.energy() < parent.energy() &&
         lies_on(tone, parent.line, rate, kGhostHertz + blur_of(parent) + blur_of(tone));
}

// Modulation gives a carrier sidebands in pairs: alike, parallel to it, and one to each side. In a
// comb of unrelated carriers a few pair up by chance, but not most.
Tones sidebands_of(const Detection& carrier, const Tones& tones) {
  constexpr double kFarthest = 5000;  // Hz
  constexpr double kUnequal = 0.2;    // of their snr, beyond the errors
  const auto distance_of = [&](const Detection* tone) {
    return tone->line.freq - carrier.line.freq_at(tone->line.time);
  };
  const auto lies_at = [&](const Detection* tone, double distance, double share) {
    return is_ghost(*tone, beside(carrier, distance, "", share));
  };
  Tones parallel, paired;
  std::ranges::copy_if(tones, std::back_inserter(parallel), [&](const Detection* tone) {
    const double distance = distance_of(tone);
    return std::abs(distance) < kFarthest && lies_at(tone, distance, HUGE_VAL);
  });
  std::ranges::copy_if(parallel, std::back_inserter(paired), [&](const Detection* tone) {
    return tone->snr <= kSidebandShare * carrier.snr &&
           std::ranges::any_of(parallel, [&](const Detection* twin) {
             const double allowed = kUnequal * std::min(tone->snr, twin->snr) +
                                    2 * (tone->snr_error + twin->snr_error);
             return twin != tone && std::abs(tone->snr - twin->snr) < allowed &&
                    lies_at(twin, -distance_of(tone), kSidebandShare);
           });
  });
  return 2 * paired.size() > parallel.size() ? paired : Tones();
}

// Calls blame(tone, ghost) for the ghosts among the tones of one receiver's band.
template <typename Blame>
void find_ghosts(const Tones& tones, Blame blame) {
  const auto loud = std::span(tones).first(std::min(tones.size(), kLoudestInBand));
  for (const Detection* parent : loud) {
    for (const Ghost& ghost : linear_ghosts_of(*parent)) {
      for (const Detection* tone : tones) {
        if (is_ghost(*tone, ghost)) blame(tone, ghost);
      }
    }
  }
  Tones at_edges;
  std::ranges::copy_if(tones, std::back_inserter(at_edges),
                       [](const Detection* tone) { return is_at_edge(*tone); });
  for (const Detection* tone : at_edges) {
    for (const Detection* parent : at_edges) {
      if (wraps_from(*tone, *parent)) blame(tone, beside(*parent, 0, "an alias", 1));
    }
  }
  for (const auto& [tone, ghost] : find_distortion(tones, tones.front()->receiver, false)) {
    blame(tone, ghost);
  }
  for (const Detection* carrier : loud) {
    for (const Detection* tone : sidebands_of(*carrier, tones)) {
      blame(tone, beside(*carrier, 0, "a sideband", 1));
    }
  }
}

}  // namespace

std::vector<std::string> find_artefacts(std::span<const Detection> stretch) {
  std::vector<std::string> causes(stretch.size());
  Tones all;
  for (std::size_t i = 0; i < stretch.size(); ++i) {
    causes[i] = fixed_cause(stretch[i]);
    if (causes[i].empty()) all.push_back(&stretch[i]);
  }
  std::ranges::stable_sort(all, std::greater(), &Detection::snr);
  std::map<double, Tones> bands;
  std::map<std::int64_t, Tones> channels;
  for (const Detection* tone : all) {
    bands[tone->receiver.centre].push_back(tone);
    if (tone->requantised) channels[tone->workunit].push_back(tone);
  }

  const auto blame = [&](const Detection* tone, const Ghost& ghost) {
    std::string& known = causes[tone - stretch.data()];
    if (known.empty()) known = ghost.cause();
  };
  for (const auto& [centre, tones] : bands) find_ghosts(tones, blame);
  for (const auto& [workunit, tones] : channels) {
    for (const auto& [tone, ghost] : find_distortion(tones, tones.front()->channel, true)) {
      blame(tone, ghost);
    }
  }
  return causes;
}

}  // namespace starsieve::survey
