#include "tools/report/track.h"

#include <algorithm>
#include <cmath>

namespace starsieve::report {
namespace {

constexpr double kBlurBins = 1.5;     // between two detections of one tone
constexpr double kWanderBins = 4;     // the most that doubt about the rate may add to that
constexpr double kCausalShare = 0.1;  // of a detection's power, that its source has to supply
constexpr double kTimeError = 0.01;   // s: a result's times have 14 digits
constexpr int kFewestToFit = 4;

}  // namespace

Track::Track(const Detection& leader, double band)
    : leader_(leader),
      band_(band),
      time_(leader.time),
      freq_(leader.freq),
      rate_(leader.rate),
      rate_error_(leader.bin / leader.span) {
  // A brief detection is about as strong at any rate, so the one that won says nothing.
  if (std::abs(rate_) < rate_error_) rate_ = 0;
}

double Track::gap_to(const Detection& other) const {
  const double gap = other.freq - freq_at(other.time);
  return std::abs(gap) < band_ / 2 ? gap : std::remainder(gap, band_);
}

// The power that the source puts into one value of the other's series as it passes through.
double Track::power_in(const Detection& other, double mismatch) const {
  const double longer = leader_.bin / other.bin;
  double gain = std::min(longer, 1.0);
  if (longer > 1 && leader_.repeat > 0) {
    const double bursts = std::max(1 / (other.bin * leader_.repeat), 1.0);
    gain = std::min(bursts * bursts / longer, 1.0);
  }
  const double bins_swept = mismatch / (other.bin * other.bin);
  return leader_.power * gain / std::max(bins_swept, 1.0);
}

bool Track::explains(const Detection& other) const {
  const double mismatch = std::abs(other.rate - rate_);
  const double power = power_in(other, mismatch);
  const double needed = kCausalShare * other.power;
  const double share_in_bin = other.bin / std::max(mismatch * other.span, other.bin);
  if (power * std::max(share_in_bin, 1 / other.terms) < needed) return false;

  const double bin = std::max(leader_.bin, other.bin);
  const double wander = std::min(rate_error_ * std::abs(other.time - time_), kWanderBins * bin);
  const double sweep = mismatch * (other.span / 2 + kTimeError) + std::abs(rate_) * kTimeError;
  const double outside = std::abs(gap_to(other)) - (kBlurBins * bin + wander + sweep);
  // k bins away, a tone still leaks 1 / (πk)² of its power.
  return outside <= 0 || std::pow(M_PI * outside / bin, 2) * needed < power;
}

bool Track::refit(std::span<const Detection* const> members) {
  double count = 0, weights = 0, sum_t = 0, sum_f = 0, sum_tt = 0, sum_tf = 0;
  for (const Detection* member : members) {
    if (member->kind != Kind::spike) continue;
    const double error = member->bin + std::abs(member->rate - rate_) * member->span / 2;
    const double weight = 1 / (error * error);
    const double t = member->time - time_;
    const double f = gap_to(*member);
    count += 1;
    weights += weight;
    sum_t += weight * t;
    sum_f += weight * f;
    sum_tt += weight * t * t;
    sum_tf += weight * t * f;
  }
  if (count < kFewestToFit) return false;
  const double mean_t = sum_t / weights;
  const double mean_f = sum_f / weights;
  const double variance = sum_tt / weights - mean_t * mean_t;
  // One typical error over the time covered. Detections at neighbouring rates see the same noise,
  // so their number earns nothing.
  const double error = std::sqrt(count / weights / (12 * variance));
  if (!(error < leader_.bin / leader_.span / 4)) return false;

  freq_ = freq_at(time_ + mean_t) + mean_f;
  time_ += mean_t;
  rate_ += (sum_tf / weights - mean_t * mean_f) / variance;
  rate_error_ = error;
  fitted_ = true;
  return true;
}

}  // namespace starsieve::report
