#include "engine/judge/tones/joining.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "engine/base/phasor.h"

namespace starsieve::tones {
namespace {

constexpr double kWander = 4;         // Hz, by which a cheap oscillator strays
constexpr double kLongestGap = 10;    // s, between the pieces of a tone that bends
constexpr double kScrapShare = 0.02;  // of another piece's energy

class Judgement {
 public:
  // `weak` has no more energy than `strong`.
  Judgement(const Plane& plane, const Piece& strong, const Piece& weak)
      : plane_(plane), strong_(strong), weak_(weak) {}

  bool is_one_tone() const {
    return runs_beside() || carries_on() || shares_a_curve() || lives_off() || is_splash();
  }

  // Both are plainly there at once, on different lines. No chain of other pieces may join them.
  bool is_two_tones() const {
    const double begin = std::max(strong_.on.begin, weak_.on.begin);
    return strong_.steady && weak_.steady && -gap() > kLongestGap &&
           -2 * gap() > std::min(strong_.on.length(), weak_.on.length()) &&
           !(touches(begin - gap() / 4) && touches(begin - gap() * 3 / 4));
  }

 private:
  double hertz_apart(double time) const {
    const double apart = strong_.line.at(time) - weak_.line.at(time);
    return std::abs(apart - plane_.sample_rate * nearest_integer(apart / plane_.sample_rate));
  }
  // Negative if they overlap.
  double gap() const {
    return std::max(strong_.on.begin, weak_.on.begin) - std::min(strong_.on.end, weak_.on.end);
  }
  bool touches(double time) const {
    // Two tones that the first pass has shown to be clean do not wander.
    const bool steady =
        strong_.clean && weak_.clean && strong_.track_sum == 0 && weak_.track_sum == 0 && gap() < 0;
    return hertz_apart(time) < strong_.half_width + weak_.half_width + (steady ? 0 : kWander);
  }

  // For half its time or more. A lasting tone's line holds well beyond its ends.
  bool runs_beside() const {
    const double quarter = weak_.on.length() / 4;
    const double middle = weak_.on.middle();
    return gap() < std::max(kLongestGap, strong_.on.length()) && touches(middle) &&
           ((touches(middle - quarter) && touches(middle + quarter)) || touches(weak_.on.begin) ||
            touches(weak_.on.end));
  }

  // One ends where the other begins. Tones that cross overlap in time instead.
  bool carries_on() const {
    constexpr int kTries = 8;
    if (gap() > kLongestGap || -gap() > std::min(strong_.on.length(), weak_.on.length()) * 3 / 4) {
      return false;
    }
    const double from = std::min(strong_.on.end, weak_.on.end);
    for (int step = 0; step <= kTries; ++step) {
      if (touches(from + gap() * step / kTries)) return true;
    }
    return false;
  }

  // Across any gap. Two tangents of a parabola meet half way between the points that they touch.
  bool shares_a_curve() const {
    constexpr double kShortest = 3;  // s, for a drift that can be carried so far
    return gap() > 0 && !strong_.blob && !weak_.blob &&
           std::min(strong_.on.length(), weak_.on.length()) > kShortest &&
           touches((strong_.on.middle() + weak_.on.middle()) / 2);
  }

  // A chord of a tone that bends has its power where it meets the other pieces.
  bool lives_off() const {
    if (weak_.blob || strong_.blob) return false;
    constexpr double kLeastShare = 1.0 / 3;
    double total = 0;
    double near = 0;
    double points_near = 0;
    for (const Piece::Point& point : weak_.points) {
      total += point.energy;
      const bool is_near = point.time > strong_.on.begin - kLongestGap &&
                           point.time < strong_.on.end + kLongestGap && touches(point.time);
      near += is_near * point.energy;
      points_near += is_near;
    }
    const double even_share = points_near / static_cast<double>(weak_.points.size());
    return near > total * std::max(kLeastShare, 2 * even_share);
  }

  // A tone that is cut off throws an energy of snr / (2π·f)² into each hertz, f Hz away. The
  // other's track may have been what cut it, so this holds all along its line.
  bool is_splash() const {
    constexpr double kSpare = 16;  // for cuts that come close together, and beat
    if (!weak_.blob || gap() > 2 * plane_.row_seconds()) return false;
    const double turn =
        2 * std::numbers::pi * std::max(hertz_apart(weak_.on.middle()) - weak_.half_width, 1.0);
    const double snr = strong_.energy / strong_.on.length();
    return weak_.energy < kSpare * snr * 2 * weak_.half_width / (turn * turn);
  }

  const Plane& plane_;
  const Piece& strong_;
  const Piece& weak_;
};

void move_to_alias_of(const Plane& plane, const Piece& leader, Piece& piece) {
  const double time = piece.on.middle();
  const double shift =
      plane.sample_rate *
      nearest_integer((leader.line.at(time) - piece.line.at(time)) / plane.sample_rate);
  piece.line.start += shift;
  for (Piece::Point& point : piece.points) point.freq += shift;
}

}  // namespace

std::vector<std::vector<Piece>> join_pieces(const Plane& plane, std::vector<Piece> pieces) {
  std::ranges::stable_sort(pieces, std::greater(), &Piece::energy);
  std::vector<std::size_t> leaders(pieces.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  for (std::size_t weak = 0; weak < pieces.size(); ++weak) {
    for (std::size_t strong = 0; strong < weak; ++strong) {
      // Any track may happen to end at one of the splashes of a loud tone.
      const bool is_splash = pieces[strong].blob && !pieces[weak].blob &&
                             pieces[strong].energy < kScrapShare * pieces[leaders[strong]].energy;
      if (is_splash || !Judgement(plane, pieces[strong], pieces[weak]).is_one_tone()) continue;
      const bool is_scrap =
          pieces[weak].blob || pieces[weak].energy < kScrapShare * pieces[strong].energy;
      // A scrap joins one tone only, or it would tie together those whose crossing made it.
      if (is_scrap && leaders[weak] != weak) continue;
      const auto [kept, dropped] = std::minmax({leaders[strong], leaders[weak]});
      if (Judgement(plane, pieces[kept], pieces[dropped]).is_two_tones()) continue;
      std::ranges::replace(leaders, dropped, kept);
    }
  }

  std::vector<std::vector<Piece>> tones(pieces.size());
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    std::vector<Piece>& tone = tones[leaders[index]];
    if (!tone.empty()) move_to_alias_of(plane, tone.front(), pieces[index]);
    tone.push_back(std::move(pieces[index]));
  }
  std::erase_if(tones, [](const std::vector<Piece>& tone) { return tone.empty(); });
  return tones;
}

}  // namespace starsieve::tones
