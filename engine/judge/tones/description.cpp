#include "engine/judge/tones/description.h"

#include <algorithm>
#include <cmath>

#include "engine/base/rounding.h"
#include "engine/base/units.h"
#include "engine/judge/location.h"

namespace starsieve::tones {
namespace {

// A piece with less of the strongest's energy says nothing of where the tone is.
constexpr double kTellingShare = 0.02;
// What is left of the errors however loud a tone is, from the fit's shortcuts and the noise floor.
constexpr double kLeastFreqError = 0.003;  // Hz
constexpr double kLeastSnrShare = 0.03;
// The bound on the errors is reached only by a strong tone.
constexpr double kOverBound = 1.25;

double square(double x) { return x * x; }

// Least squares through the points, weighted by their energies.
struct Fit {
  // The drift of `piece` stands if it has only one point.
  explicit Fit(const Piece& piece) : line(piece.line) {
    const std::vector<Piece::Point>& points = piece.points;
    double total = 0;
    for (const Piece::Point& point : points) total += point.energy;
    const auto mean_of = [&](auto value) {
      double sum = 0;
      for (const Piece::Point& point : points) sum += point.energy * value(point);
      return sum / total;
    };
    time = mean_of([](const auto& point) { return point.time; });
    time_variance = mean_of([&](const auto& point) { return square(point.time - time); });
    const double freq = mean_of([](const auto& point) { return point.freq; });
    if (points.size() > 1) {
      line.drift =
          mean_of([&](const auto& point) { return (point.time - time) * (point.freq - freq); }) /
          time_variance;
    }
    line.start = freq - line.drift * time;
    const auto residual = [&](const auto& point) { return point.freq - line.at(point.time); };
    scatter = mean_of([&](const auto& point) { return square(residual(point)); });
    spread = mean_of([](const auto& point) { return point.spread; });

    // The parabola that is orthogonal to the line.
    constexpr std::size_t kFewestForCurve = 8;
    constexpr double kShareExplained = 0.8;
    if (points.size() < kFewestForCurve) return;
    const double skew =
        mean_of([&](const auto& point) { return square(point.time - time) * (point.time - time); });
    const auto parabola = [&](const auto& point) {
      return square(point.time - time) - time_variance - skew / time_variance * (point.time - time);
    };
    const double norm = mean_of([&](const auto& point) { return square(parabola(point)); });
    const double part =
        mean_of([&](const auto& point) { return parabola(point) * residual(point); });
    if (part * part > kShareExplained * scatter * norm) curvature = 2 * part / norm;
  }

  Line line;
  double time = 0;
  double time_variance = 0;
  double scatter = 0;  // Hz², of the points about the line
  double spread = 0;   // Hz², of the power about the points
  double curvature = 0;
};

// The pieces as one.
Piece united(std::span<const Piece> pieces) {
  Piece whole = pieces.front();
  whole.points.clear();
  whole.energy = whole.noise = whole.freq_variance = 0;
  for (const Piece& piece : pieces) {
    if (piece.energy < kTellingShare * pieces.front().energy && !whole.points.empty()) break;
    double total = 0;
    for (const Piece::Point& point : piece.points) total += point.energy;
    const double energy = std::max(piece.energy, 1.0);
    for (Piece::Point point : piece.points) {
      point.energy *= energy / total;
      whole.points.push_back(point);
    }
    whole.on = {std::min(whole.on.begin, piece.on.begin), std::max(whole.on.end, piece.on.end)};
    whole.clean = whole.clean && &piece == &pieces.front();
    whole.energy += energy;
    whole.noise += piece.noise;
    whole.freq_variance += piece.freq_variance * square(energy);
  }
  whole.freq_variance /= square(whole.energy);
  return whole;
}

}  // namespace

Signal Describer::placed(Kind kind, Line line, Interval during) const {
  const double middle = plane.wrapped(line.at(during.middle()));
  Signal signal;
  signal.kind = kind;
  signal.fft_len = plan.length;
  signal.start = during.begin;
  signal.duration = during.length();
  signal.time = header.time_recorded_jd + during.middle() / kSecondsPerDay;
  signal.chirp_rate = line.drift;
  signal.detection_freq = header.base + middle;
  signal.freq = header.base + (middle - line.drift * during.middle());
  return signal;
}

Signal Describer::tone(std::span<const Piece> pieces) const {
  constexpr double kFewestBlocks = 4;
  constexpr double kVagueDrift = 1;  // Hz/s
  constexpr double kDeviations = 5;
  const Piece whole = united(pieces);
  const Fit fit(whole);
  const double seconds = whole.on.length();

  // Nothing says that wandering averages out, so it counts nearly in full.
  const double stray = whole.clean ? 0 : fit.scatter + fit.spread / 4;
  const double variance =
      square(kOverBound) * whole.freq_variance + square(kLeastFreqError) + stray;
  const double drift_error =
      std::sqrt(variance / std::max(fit.time_variance, square(seconds) / 48));
  const bool resolved =
      seconds >= kFewestBlocks * 2 * plane.row_seconds() &&
      (drift_error < kVagueDrift || std::abs(fit.line.drift) > kDeviations * drift_error ||
       fit.curvature != 0);  // the error of a smooth curve is its bending

  const Line line = resolved ? fit.line : Line{fit.line.at(fit.time), 0};
  Signal signal = placed(Kind::tone, line, whole.on);
  signal.drift_resolved = resolved;
  signal.drift_error = f32(drift_error + std::abs(fit.line.drift - line.drift));
  signal.freq_error =
      f32(std::sqrt(variance + square(signal.drift_error * (whole.on.middle() - fit.time))));
  if (!whole.clean) {
    signal.width = f32(4 * std::sqrt(fit.scatter + fit.spread));
    signal.curvature = resolved ? f32(fit.curvature) : 0;
  }

  const double to_snr = 1 / (seconds * plan.polarisations);
  const double untimed = seconds < plane.seconds ? 3 * plane.row_seconds() / seconds : 0;
  const double hidden = whole.clean ? whole.hidden : 0;
  const double hidden_variance = whole.clean ? whole.hidden_variance + square(hidden / 4) : 0;
  const double share = kLeastSnrShare + untimed;
  const double floor_share = plane.polarisations[0].floor.error();
  signal.snr = f32(std::max(whole.energy + hidden, 1.0) * to_snr);
  signal.snr_error =
      f32(to_snr * std::sqrt(2 * whole.energy + whole.noise + hidden_variance +
                             square(whole.energy) * (square(share) + square(floor_share))));
  signal.mean_power = plan.shape();
  signal.peak_power = f32(whole.track_sum > 0 ? whole.track_sum : plan.shape() + whole.energy);
  signal.thresh = plan.threshold;
  const Pointing pointing = pointing_at(header, signal.time);
  signal.ra = pointing.ra;
  signal.decl = pointing.dec;
  return signal;
}

bool Describer::is_own(const Signal& signal, double time, double spare) const {
  const double freq = plane.wrapped(signal.freq - header.base + signal.chirp_rate * time);
  return freq >= plan.own_low - spare && freq <= plan.own_high + spare;
}

}  // namespace starsieve::tones
