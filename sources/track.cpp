#include "sources/track.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "sources/strength.h"

namespace starsieve::sources {
namespace {

constexpr double kBlurBins = 1.5;     // between two detections of one tone
constexpr double kWanderBins = 4;     // the most that doubt about the rate may add to that
constexpr double kCausalShare = 0.1;  // of a detection's power, that its source has to supply
constexpr double kTimeError = 0.01;   // s: a result's times have 14 digits
constexpr int kFewestToFit = 4;
constexpr double kSignificantErrors = 2.5;

// The same period, or a small multiple of it.
bool in_step(double period, double other_period) {
  const double ratio = std::max(period, other_period) / std::min(period, other_period);
  return ratio < 4.5 && std::abs(ratio / std::round(ratio) - 1) < 0.03;
}

}  // namespace

Track::Track(const Hit& leader, double band)
    : leader_(leader),
      band_(band),
      time_(leader.time),
      freq_(leader.freq),
      rate_(leader.rate),
      rate_error_(leader.bin / leader.span),
      width_(leader.width / 2) {
  // A brief detection is about as strong at any rate, so the one that won says nothing.
  if (leader.kind != Kind::tone && std::abs(rate_) < rate_error_) rate_ = 0;
}

double Track::gap_to(const Hit& other) const {
  const double gap = other.freq - freq_at(other.time);
  return std::abs(gap) < band_ / 2 ? gap : std::remainder(gap, band_);
}

bool Track::is_wide() const { return width_ > kWanderBins * leader_.bin; }

// How far from the line a detection at another rate can lie, and still touch it.
double Track::sweep_of(const Hit& other) const {
  return std::abs(other.rate - rate_) * (other.span / 2 + kTimeError) +
         std::abs(rate_) * kTimeError;
}

// The power that the source puts into one value of the other's series as it passes through.
double Track::power_in(const Hit& other, double mismatch) const {
  const double longer = leader_.bin / other.bin;
  // A tone gains with the length. A lone spike may be a burst, which does not.
  const bool lasts =
      leader_.kind == Kind::gaussian || leader_.kind == Kind::tone || (fitted_ && !is_wide());
  double gain = lasts ? longer : std::min(longer, 1.0);
  if (longer > 1 && leader_.repeat > 0) {
    const double bursts = std::max(1 / (other.bin * leader_.repeat), 1.0);
    gain = std::min(bursts * bursts / longer, longer);
    mismatch -= rate_error_;  // its carrier shows at the true rate, which the bursts hardly fix
  }
  const double bins_swept = mismatch / other.bin / (other.bin + 2 * width_);
  return leader_.power * gain / std::max(bins_swept, 1.0);
}

// A tone resembles itself at every delay over which a wrong rate has not yet turned its phase, and
// a train of bursts at its period.
bool Track::explains_echo(const Hit& echo) const {
  if (leader_.strength < kClearOfNoise) return false;
  const bool at_once = std::abs(echo.time - leader_.time) < echo.span + leader_.span;
  if (leader_.repeat > 0 && at_once && in_step(leader_.repeat, echo.repeat)) return true;
  const double turned = std::numbers::pi * std::abs(echo.rate - rate_) * echo.repeat * echo.span;
  const double spectra = leader_.repeat > 0 ? echo.span / leader_.repeat : echo.span * leader_.bin;
  const double energy = leader_.power * (1 + 2 * width_ / leader_.bin) * std::max(spectra, 1.0);
  const double coherent = energy / std::max(turned, 1.0);
  return coherent * coherent / (band_ * echo.span) >= kCausalShare * echo.power;
}

bool Track::explains(const Hit& other) const {
  if (other.kind == Kind::autocorr) return explains_echo(other);
  const double mismatch = std::abs(other.rate - rate_);
  const double power = power_in(other, mismatch);
  const double needed = kCausalShare * other.power;
  const double share_in_bin = std::min((other.bin + 2 * width_) / (mismatch * other.span), 1.0);
  const bool both_repeat = leader_.repeat > 0 && other.repeat > 0;
  const bool same_period = both_repeat && in_step(leader_.repeat, other.repeat);
  if (both_repeat && leader_.strength < kClearOfNoise) {
    // Faint bursts show only at their own period, and at rates that keep them near their bin.
    const double swept = std::abs(other.rate - leader_.rate) * other.span;
    if (!same_period || swept > kWanderBins * std::max(leader_.bin, other.bin)) return false;
  }
  if (!same_period && power * std::max(share_in_bin, 1 / other.terms) < needed) return false;

  const double bin = std::max(leader_.bin, other.bin);
  const double wander = std::min(rate_error_ * std::abs(other.time - time_), kWanderBins * bin);
  const double outside =
      std::abs(gap_to(other)) - (kBlurBins * bin + wander + 2 * width_ + sweep_of(other));
  // k bins away, a tone still leaks 1 / (πk)² of its power.
  return outside <= 0 || std::pow(std::numbers::pi * outside / bin, 2) * needed < power;
}

bool Track::learn_from(Members members) {
  const bool moved = fit_line(members);
  const double width = std::exchange(width_, width_of(members));
  return moved || width_ > width;
}

// This finds the drift of a source that overflowed its result before the search reached its rate,
// and that of an unsteady one, whose strongest detection is at a chance rate.
bool Track::fit_line(Members members) {
  double count = 0, weights = 0, sum_t = 0, sum_f = 0, sum_tt = 0, sum_tf = 0, sum_ff = 0;
  for (const Hit* member : members) {
    if (member->kind != Kind::spike) continue;
    const double weight = std::pow(member->bin + width_ + sweep_of(*member), -2);
    const double t = member->time - time_;
    const double f = gap_to(*member);
    count += 1;
    weights += weight;
    sum_t += weight * t;
    sum_f += weight * f;
    sum_tt += weight * t * t;
    sum_tf += weight * t * f;
    sum_ff += weight * f * f;
  }
  if (count < kFewestToFit) return false;
  const double mean_t = sum_t / weights;
  const double mean_f = sum_f / weights;
  const double spread = sum_tt / weights - mean_t * mean_t;
  const double change = (sum_tf / weights - mean_t * mean_f) / spread;
  const double scatter = sum_ff / weights - mean_f * mean_f - change * change * spread;
  // One typical error over the time covered. Detections at neighbouring rates see the same noise,
  // so their number earns nothing.
  const double error = std::sqrt(std::max(count / weights / 12, scatter) / spread);
  if (!(error < (leader_.bin + 2 * width_) / leader_.span / 2)) return false;
  if (!fitted_ && !is_wide() && std::abs(change) < kSignificantErrors * error) return false;

  freq_ = freq_at(time_ + mean_t) + mean_f;
  time_ += mean_t;
  rate_ += change;
  rate_error_ = error;
  fitted_ = true;
  return true;
}

// How far off the line the source's strong spikes lie, beyond what their own bins explain.
double Track::width_of(Members members) const {
  const double bar = std::max(leader_.strength / 4, kClearOfNoise);
  double width = 0;
  for (const Hit* member : members) {
    if (member->kind != Kind::spike || member->strength < bar) continue;
    width = std::max(width, std::abs(gap_to(*member)) - member->bin / 2 - sweep_of(*member));
  }
  return width;
}

}  // namespace starsieve::sources
