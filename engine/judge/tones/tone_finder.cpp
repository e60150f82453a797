#include "engine/judge/tones/tone_finder.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/base/phasor.h"
#include "engine/judge/tones/blanks.h"
#include "engine/judge/tones/bursts.h"
#include "engine/judge/tones/follow.h"
#include "engine/judge/tones/joining.h"

namespace starsieve::tones {
namespace {

constexpr double kAnyEnergy = -std::numeric_limits<double>::infinity();

// Whether a piece can have lent power to a track on that line.
bool comes_near(const Plane& plane, const TonePlan& plan, const Piece& piece, Line line) {
  constexpr double kLeakBins = 4;
  const auto apart = [&](double time) { return line.at(time) - piece.line.at(time); };
  const double turns = nearest_integer(apart(piece.on.middle()) / plane.sample_rate);
  const double nearest = std::abs(apart(piece.on.middle()) - turns * plane.sample_rate) -
                         std::abs(apart(piece.on.end) - apart(piece.on.begin)) / 2;
  return nearest < piece.half_width + kLeakBins / plan.seconds;
}

}  // namespace

ToneFinder::ToneFinder(const WorkunitHeader& header, std::span<const Sample> samples,
                       const RunControl& control)
    : control_(control),
      input_{TonePlan(header), {}},
      plane_(header, input_.plan, samples),
      describer_{header, input_.plan, plane_},
      found_(take_out_loud_tones(plane_, input_.plan, control)),
      blanks_(blanks_of_emptiness(describer_)) {
  control.pass();
  Bursts bursts = blank_bursts(plane_);
  std::ranges::copy(blanks_of_bursts(describer_, bursts.blanked), std::back_inserter(blanks_));
  // Those that are left out are still among the blanks.
  std::ranges::stable_sort(bursts.pieces, std::greater(), &Piece::energy);
  bursts.pieces.resize(std::min<std::size_t>(bursts.pieces.size(), kMostTones));
  std::ranges::move(bursts.pieces, std::back_inserter(found_.pieces));
  if (!is_crowded()) input_.samples = plane_.whitened_samples(input_.plan);
}

Line ToneFinder::line_of(const TrackSum& peak) const {
  const TonePlan& plan = input_.plan;
  double mean = 0;
  double moment = 0;
  double norm = 0;
  for (int t = 0; t < plan.spectra; ++t) {
    const double from_middle = t - (plan.spectra - 1) / 2.0;
    mean += 1.0 * plan.column(peak.slope, t) / plan.spectra;
    moment += from_middle * plan.column(peak.slope, t);
    norm += from_middle * from_middle;
  }
  const double half_bin = 0.5 / plan.seconds;
  const double slope = norm > 0 ? moment / norm * half_bin / plan.seconds : 0;
  return {(peak.start + mean) * half_bin - slope * plan.spectra * plan.seconds / 2,
          peak.rate * plan.rate_spacing + slope};
}

std::optional<Piece> ToneFinder::take_out_faint(const TrackSum& peak, double least_energy) {
  const TonePlan& plan = input_.plan;
  const Lead lead{line_of(peak), {0, plane_.seconds}, 1 / plan.seconds, plan.length};
  std::optional<Piece> piece = take_out(plane_, lead, least_energy);
  if (piece) piece->track_sum = peak.sum;
  return piece;
}

// A peak near a tone that has been taken out since has to reach the threshold again without it.
void ToneFinder::take_out_faint_tones(std::span<const TrackSum> peaks) {
  const TonePlan& plan = input_.plan;
  const std::size_t loud = found_.pieces.size();
  for (const TrackSum& peak : peaks) {
    control_.pass();
    if (peak.sum < plan.threshold) break;
    const bool doubtful = std::ranges::any_of(
        std::span(found_.pieces).subspan(loud),
        [&](const Piece& piece) { return comes_near(plane_, plan, piece, line_of(peak)); });
    if (auto piece = take_out_faint(peak, doubtful ? plan.threshold - plan.shape() : kAnyEnergy)) {
      found_.pieces.push_back(std::move(*piece));
    }
  }
}

ToneReport ToneFinder::describe_tones() const {
  // A tone on the edge had better be reported by both neighbours than by neither.
  constexpr double kSpareHertz = 2;
  ToneReport report;
  for (const std::vector<Piece>& pieces : join_pieces(plane_, found_.pieces)) {
    const Signal tone = describer_.tone(pieces);
    const double spare = kSpareHertz + tone.width;
    // The full search covers the tracks that are in the band half way, even if they are off then.
    const bool own =
        describer_.is_own(tone, tone.start + tone.duration / 2, spare) ||
        (pieces.front().track_sum > 0 && describer_.is_own(tone, plane_.seconds / 2, spare));
    if (own && tone.peak_power >= tone.thresh) report.signals.push_back(tone);
    if (!report.best || tone.peak_power > report.best->peak_power) report.best = tone;
  }
  std::ranges::stable_sort(report.signals, std::greater(), &Signal::peak_power);
  return report;
}

ToneReport ToneFinder::finish(std::span<const TrackSum> peaks, bool peaks_are_missing) {
  const TonePlan& plan = input_.plan;
  const auto snr_of = [&](double sum) {
    return (sum - plan.shape()) / (plane_.seconds * plan.polarisations);
  };
  double crowded_under = peaks_are_missing ? snr_of(peaks.back().sum) : 0;
  if (is_crowded()) {
    // They were taken loudest first, so the last is as loud as any that is left.
    const auto last = std::find_if(found_.pieces.rbegin(), found_.pieces.rend(),
                                   [](const Piece& piece) { return !piece.blob; });
    crowded_under =
        snr_of(last == found_.pieces.rend() ? plan.threshold : plan.shape() + last->energy);
  }
  take_out_faint_tones(peaks);

  ToneReport report = describe_tones();
  std::vector<Signal>& signals = report.signals;
  if (std::ssize(signals) > plan.most_tones) {
    crowded_under = std::max(crowded_under, snr_of(signals[plan.most_tones].peak_power));
    signals.resize(plan.most_tones);
  }
  if (!report.best && !peaks.empty()) {
    if (const auto piece = take_out_faint(peaks.front(), kAnyEnergy)) {
      report.best = describer_.tone({&*piece, 1});
    }
  }

  int room = plan.most_tones;
  for (const Piece& piece : found_.pieces) {
    const Signal blank = blank_of_track(describer_, piece);
    if (piece.blob || !describer_.is_own(blank, piece.on.middle(), piece.half_width)) continue;
    if (room-- > 0) signals.push_back(blank);
  }
  std::ranges::copy_if(blanks_, std::back_inserter(signals),
                       [](const Signal& blank) { return blank.duration > 0; });
  if (crowded_under > 0) signals.push_back(blank_of_crowd(describer_, crowded_under));
  return report;
}

}  // namespace starsieve::tones
