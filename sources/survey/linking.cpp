// Stretches are taken in order of time. Each trail takes at most one tone of a stretch, closest
// pairs first, so two sources that cross, or run side by side, stay two.
#include "sources/survey/linking.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "sources/survey/artefacts.h"

namespace starsieve::survey {
namespace {

// The tones of one stretch, in order of frequency at its middle.
class FrequencyIndex {
 public:
  explicit FrequencyIndex(std::span<const Detection> tones) {
    for (const Detection& tone : tones) {
      if (entries_.empty()) middle_ = (tone.stretch_start + tone.stretch_end) / 2;
      half_stretch_ = std::max(half_stretch_, tone.stretch_end - middle_);
      entries_.emplace_back(tone.line.freq_at(middle_), entries_.size());
    }
    std::ranges::sort(entries_);
  }

  // Calls `visit` with the place of each that may be a match, and of few others.
  template <typename Visit>
  void near(const Detection& tone, Visit visit) const {
    constexpr double kLeastHertz = 500;
    constexpr double kMostHertz = 10'000;
    constexpr double kHertzPerSecond = 1;
    const double seconds = tone.drift_measured ? std::abs(middle_ - tone.line.time) : 0;
    const double reach = std::min(kLeastHertz + 4 * tone.width + kHertzPerSecond * seconds +
                                      std::abs(tone.line.drift) * half_stretch_,
                                  kMostHertz);
    const double freq = tone.line.freq_at(middle_);
    auto at = std::ranges::lower_bound(entries_, freq - reach, {}, &Entry::first);
    for (; at != entries_.end() && at->first <= freq + reach; ++at) visit(at->second);
  }

 private:
  using Entry = std::pair<double, std::size_t>;

  double middle_ = 0;
  double half_stretch_ = 0;
  std::vector<Entry> entries_;
};

std::vector<Detection> without_artefacts(std::span<const Detection> stretch,
                                         std::vector<Artefact>& artefacts) {
  std::vector<std::string> causes = find_artefacts(stretch);
  std::vector<Detection> real;
  for (std::size_t i = 0; i < stretch.size(); ++i) {
    if (causes[i].empty()) {
      real.push_back(stretch[i]);
    } else {
      artefacts.push_back({stretch[i], std::move(causes[i])});
    }
  }
  return real;
}

// A trail of one detection for each transmitter in the stretch.
std::vector<Trail> merge_repeats(std::vector<Detection> tones) {
  std::ranges::stable_sort(tones, std::greater(), &Detection::energy);
  const FrequencyIndex index(tones);
  std::vector<bool> taken(tones.size());
  std::vector<Trail> trails;
  for (std::size_t leader = 0; leader < tones.size(); ++leader) {
    if (taken[leader]) continue;
    Trail& trail = trails.emplace_back(Trail{{tones[leader]}, {}});
    index.near(tones[leader], [&](std::size_t other) {
      if (other <= leader || taken[other] || mismatch(tones[leader], tones[other]) > 1) return;
      taken[other] = true;
      trail.repeats.push_back(tones[other].id());
    });
  }
  return trails;
}

void extend_trails(std::vector<Trail>& trails, std::vector<Trail> pieces) {
  // The latest detection may be a scrap at the end of a recording, so the one before counts too.
  constexpr std::size_t kRemembered = 2;
  std::vector<Detection> tones;
  tones.reserve(pieces.size());
  for (const Trail& piece : pieces) tones.push_back(piece.detections.front());
  const FrequencyIndex index(tones);

  std::vector<std::tuple<double, std::size_t, std::size_t>> pairs;
  for (std::size_t trail = 0; trail < trails.size(); ++trail) {
    const std::span<const Detection> all = trails[trail].detections;
    for (const Detection& known : all.last(std::min(all.size(), kRemembered))) {
      index.near(known, [&](std::size_t piece) {
        const double distance = mismatch(known, tones[piece]);
        if (distance > 1) return;
        // Vague tracks fit anything closely, so among pairs that fit, hertz decide.
        const double meeting = (known.line.time + tones[piece].line.time) / 2;
        const double hertz = known.line.freq_at(meeting) - tones[piece].line.freq_at(meeting);
        pairs.emplace_back(std::abs(hertz) + distance, trail, piece);
      });
    }
  }
  std::ranges::sort(pairs);

  std::vector<bool> extended(trails.size()), used(pieces.size());
  for (const auto& [distance, trail, piece] : pairs) {
    if (extended[trail] || used[piece]) continue;
    extended[trail] = used[piece] = true;
    trails[trail].detections.push_back(tones[piece]);
    std::ranges::copy(pieces[piece].repeats, std::back_inserter(trails[trail].repeats));
  }
  for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
    if (!used[piece]) trails.push_back(std::move(pieces[piece]));
  }
}

}  // namespace

Linked link_detections(std::span<const Scan> scans) {
  std::map<std::pair<double, std::int64_t>, std::vector<Detection>> stretches;
  for (const Scan& scan : scans) {
    for (const Detection& detection : scan.detections) {
      stretches[{detection.stretch_start, detection.scan}].push_back(detection);
    }
  }
  Linked linked;
  for (const auto& [when, stretch] : stretches) {
    extend_trails(linked.trails, merge_repeats(without_artefacts(stretch, linked.artefacts)));
  }
  return linked;
}

}  // namespace starsieve::survey
