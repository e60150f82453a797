#include "recordings/tiling.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/base/production.h"

namespace starsieve {
namespace {

// What is less than this share of a stretch is not worth a search of its own.
constexpr std::int64_t kNegligible = 64;

std::int64_t power_of_two_within(std::int64_t count) {
  return static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(count));
}

std::int64_t spectrum_frames(double rate, double seconds, Depth depth) {
  WorkunitHeader header;
  header.sample_rate = rate;
  header.nsamples = std::max<std::int64_t>(std::llround(seconds * rate), kFewestSamples);
  ask_for_tones(header, depth, 0, 0);
  return header.analysis.tone_fft_len;
}

}  // namespace

// The five finders' stretches overlap by about 20 s, so that a source that crosses the beam is
// whole in one of them.
Tiling::Tiling(double sample_rate, const SplitOptions& options)
    : channels_(sample_rate), full_(kProductionSamples), step_(full_ - full_ * 3 / 16) {
  if (options.depth) tile_for_tones(*options.depth, options.max_drift);
}

// A workunit owns the tracks that are in its own part half way through, so it needs a margin of
// half a track to each side. For a fast drift the channels are made wider, until their workunits
// would be too large; then the stretches are made shorter.
void Tiling::tile_for_tones(Depth depth, double max_drift) {
  constexpr double kMostSwept = 0.3;  // of a channel
  constexpr double kMostFrames = 4.0 * kProductionSamples;
  const double input_rate = channels_.input_rate;
  double widest = kProductionRate;
  double seconds = kProductionSamples / kProductionRate;
  while (max_drift * seconds > kMostSwept * widest && widest < input_rate) {
    widest *= 2;
    if (seconds * widest > kMostFrames) seconds /= 2;
  }
  const double rate = Channels(input_rate, widest, 0).rate();
  spectrum_ = spectrum_frames(rate, seconds, depth);

  // A tree is padded to a power of two of spectra, so a few more than that would double its cost.
  constexpr double kWorthLosing = 0.05;
  const double wanted = std::max<double>(seconds * rate, kFewestSamples) / spectrum_;
  auto spectra = static_cast<std::int64_t>(std::ceil(wanted));
  if (const std::int64_t fewer = power_of_two_within(spectra);
      fewer >= wanted * (1 - kWorthLosing)) {
    spectra = fewer;
  }
  step_ = full_ = spectra * spectrum_;
  channels_ = Channels(input_rate, widest, max_drift * full_ / rate / 2);
}

std::int64_t Tiling::frames_of(std::uint64_t samples) const {
  constexpr std::int64_t kFramesPerWord = 8;  // at the least depth
  const auto frames =
      static_cast<std::int64_t>((samples + channels_.decimation - 1) / channels_.decimation);
  return frames / kFramesPerWord * kFramesPerWord;
}

std::int64_t Tiling::stretches(std::int64_t frames) const {
  return full_stretches(frames) + std::ssize(last_stretches(frames));
}

FrameRange Tiling::stretch(std::int64_t index, std::int64_t frames) const {
  const std::int64_t full = full_stretches(frames);
  return index < full ? full_stretch(index) : last_stretches(frames)[index - full];
}

std::int64_t Tiling::frames_in_stretches(std::int64_t frames) const {
  std::int64_t sum = full_stretches(frames) * full_;
  for (const FrameRange& last : last_stretches(frames)) sum += last.size;
  return sum;
}

std::int64_t Tiling::full_stretches(std::int64_t frames) const {
  return frames < full_ ? 0 : (frames - full_) / step_ + 1;
}

// A stretch is a whole number of units: of the tone finder's spectra, or for the five finders one
// power of two, which any worker can search. The last one ends where the run does.
std::vector<FrameRange> Tiling::last_stretches(std::int64_t frames) const {
  if (frames < kFewestSamples) return {};
  const std::int64_t count = full_stretches(frames);
  std::int64_t covered = count == 0 ? 0 : full_stretch(count - 1).end();
  std::vector<FrameRange> stretches;
  if (spectrum_ > 0) {
    const std::int64_t missing = (spectrum_ - frames % spectrum_) % spectrum_;
    if (covered < frames && missing <= std::min((frames - covered) / kNegligible, spectrum_ / 2)) {
      return {{covered, frames - covered + missing}};
    }
  }
  const std::int64_t unit = frames < reach_back() ? power_of_two_within(frames) : reach_back();
  if (covered == 0) {
    covered = frames / unit * unit;
    stretches.push_back({0, covered});
  }
  if (frames - covered > std::min(covered, full_) / kNegligible) {
    const std::int64_t size = (frames - covered + unit - 1) / unit * unit;
    stretches.push_back({frames - size, size});
  }
  return stretches;
}

}  // namespace starsieve
