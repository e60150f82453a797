#include "sources/survey/ghost.h"

#include <fmt/core.h>

#include <algorithm>

namespace starsieve::survey {

std::string Ghost::cause() const {
  return fmt::format("{} of the tone at {:.6f} MHz", name, parent->line.freq / 1e6);
}

// An unsteady tone's errors come from its width, and would count that several times over.
double blur_of(const Detection& tone) {
  return tone.width +
         std::min(kAgreeingErrors * tone.line.error_at(tone.last), 2 * kGhostHertz + tone.width);
}

Ghost multiple_of(const Detection& parent, const Sampling& sampling, int times, const char* name,
                  double most_snr) {
  return {.parent = &parent,
          .name = name,
          .line = {.time = parent.line.time,
                   .freq = sampling.centre + times * (parent.line.freq - sampling.centre),
                   .drift = times * parent.line.drift},
          .repeat = sampling.rate,
          .blur = kGhostHertz + std::abs(times) * blur_of(parent),
          .most_snr = most_snr};
}

double reach_of(const Detection& tone, const Ghost& ghost) {
  constexpr double kWidestMatch = 1e-3;  // of the band, however vague the parent's track is
  const double reach = ghost.blur + blur_of(tone);
  return ghost.repeat > 0 ? std::min(reach, kGhostHertz + kWidestMatch * ghost.repeat) : reach;
}

bool lies_on(const Detection& tone, const Line& line, double repeat, double reach) {
  const auto near_at = [&](double time) {
    const double gap = tone.line.freq_at(time) - line.freq_at(time);
    return std::abs(repeat > 0 ? std::remainder(gap, repeat) : gap) <= reach;
  };
  return tone.drift_measured ? near_at(tone.first) && near_at(tone.last) : near_at(tone.line.time);
}

bool is_ghost(const Detection& tone, const Ghost& ghost) {
  constexpr double kOutlasting = 4;  // s, by which a ghost may seem to outlast its parent
  const Detection& parent = *ghost.parent;
  if (&tone == &parent || tone.snr > ghost.most_snr) return false;
  // A faint tone's time is known only roughly, so just its middle half has to fit.
  const double spare = kOutlasting + tone.duration() / 4;
  if (tone.first < parent.first - spare || tone.last > parent.last + spare) return false;
  return lies_on(tone, ghost.line, ghost.repeat, reach_of(tone, ghost));
}

}  // namespace starsieve::survey
