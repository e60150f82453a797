#include "recordings/splitter.h"

#include <bit>
#include <utility>

#include "engine/base/production.h"

namespace starsieve {
namespace {

constexpr std::int64_t kStretch = kProductionSamples;
// About 20 s, so that a source that crosses the beam is whole in some stretch.
constexpr std::int64_t kOverlap = kStretch * 3 / 16;

}  // namespace

Stretch SplitRun::stretch(int channel, std::int64_t first_frame, std::int64_t frames) const {
  const double start = first_frame / channels.rate();
  return {.frequency = frequency + channels.offset(channel),
          .rate = channels.rate(),
          .time = time + start,
          .elapsed = elapsed + start,
          .samples = frames};
}

Splitter::Splitter(const SplitRun& run, const SplitOptions& options, WorkunitFolder& folder,
                   std::function<void()> on_workunit)
    : run_(run),
      bits_(options.bits),
      folder_(folder),
      on_workunit_(std::move(on_workunit)),
      bank_(run.channels),
      requantiser_(run.end_channel - run.first_channel, bits_),
      spool_(options.output, run.end_channel - run.first_channel,
             bytes_of(kStretch + Requantiser::kBlockFrames)) {}

void Splitter::push(std::span<const Sample> samples) {
  bank_.push(samples);
  take_frames();
}

void Splitter::take_frames() {
  for (auto frames = bank_.next_frames(); !frames.empty(); frames = bank_.next_frames()) {
    requantiser_.add(frames.subspan(run_.first_channel, run_.end_channel - run_.first_channel));
    if (requantiser_.full()) store_block();
  }
}

void Splitter::store_block() {
  stored_ += requantiser_.flush(
      [&](int channel, std::string_view packed) { spool_.append(channel, packed); });
  const std::int64_t start = covered_ == 0 ? 0 : covered_ - kOverlap;
  if (stored_ >= start + kStretch) write_stretch(start, kStretch);
}

void Splitter::write_stretch(std::int64_t first_frame, std::int64_t frames) {
  folder_.begin_stretch(run_.stretch(run_.first_channel, first_frame, frames));
  for (int channel = run_.first_channel; channel < run_.end_channel; ++channel) {
    folder_.write(
        run_.stretch(channel, first_frame, frames), channel,
        spool_.read(channel - run_.first_channel, bytes_of(first_frame), bytes_of(frames)));
    on_workunit_();
  }
  covered_ = first_frame + frames;
}

// Stretches are a power of two long, which any worker can search. The last one ends where the run
// does, unless it would add too little to be worth a second search of the same samples.
bool Splitter::finish() {
  bank_.finish();
  take_frames();
  store_block();
  if (stored_ < kFewestSamples) return false;
  const auto frames = std::min<std::int64_t>(std::bit_floor<std::uint64_t>(stored_), kStretch);
  if (covered_ == 0) write_stretch(0, frames);
  if (stored_ - covered_ > frames / 64) write_stretch(stored_ - frames, frames);
  return true;
}

}  // namespace starsieve
