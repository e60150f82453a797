#include "recordings/channelise/channeliser.h"

#include <bit>
#include <numeric>

namespace starsieve {
namespace {

int channels_kept(const std::vector<Channeliser::Kept>& signals) {
  return std::accumulate(signals.begin(), signals.end(), 0,
                         [](int sum, const Channeliser::Kept& kept) { return sum + kept.count; });
}

}  // namespace

Channeliser::Channeliser(const Channels& channels, const std::vector<Kept>& signals,
                         std::int64_t first_frame, std::int64_t capacity, int workunit_bits,
                         const std::filesystem::path& scratch)
    : begin_(first_frame / FrameStore::kBlockFrames * FrameStore::kBlockFrames),
      end_(begin_),
      next_frame_(FilterBank::restart_before(channels, begin_)),
      first_sample_(next_frame_ * channels.decimation),
      store_(scratch, channels_kept(signals), capacity, workunit_bits) {
  const FilterBank fresh(channels);
  int stored = 0;
  for (const Kept& kept : signals) {
    signals_.push_back({fresh, LeakMask(channels.count), kept, stored});
    stored += kept.count;
  }
}

void Channeliser::finish() {
  for (Signal& signal : signals_) signal.bank.finish();
  finished_ = true;
}

// One signal at a time, so that its bank and its block stay in the cache.
bool Channeliser::advance() {
  const std::int64_t block_end = end_ + FrameStore::kBlockFrames;
  const std::int64_t from = next_frame_;
  bool stored = false;
  for (Signal& signal : signals_) {
    for (next_frame_ = from; next_frame_ < block_end; next_frame_ += kQuad) {
      const std::span<const ComplexQuad> frames = signal.bank.next_frames();
      if (frames.empty()) break;
      if (next_frame_ < end_) continue;
      signal.mask.measure(frames);
      store_.put(signal.first_stored, static_cast<int>(next_frame_ - end_),
                 frames.subspan(signal.kept.first, signal.kept.count));
    }
    stored = next_frame_ == block_end || (finished_ && next_frame_ > end_);
    if (stored) store_block(signal, static_cast<int>(next_frame_ - end_));
  }
  if (stored) end_ = next_frame_;
  return stored;
}

// The seed rests on the samples themselves, so it is the same wherever the reading began.
void Channeliser::store_block(Signal& signal, int frames) {
  signal.mask.close_block(frames);
  for (int index = 0; index < signal.kept.count; ++index) {
    const std::span<Sample> samples = store_.pending(signal.first_stored + index, frames);
    const std::uint64_t seed = std::bit_cast<std::uint64_t>(samples.back()) ^ end_;
    signal.mask.apply(signal.kept.first + index, seed, samples);
    store_.store_block(signal.first_stored + index, frames);
  }
}

void Channeliser::read(int signal, int channel, std::int64_t first_frame,
                       std::span<Sample> samples) {
  const Signal& held = signals_[signal];
  store_.read(held.first_stored + channel - held.kept.first, first_frame - begin_, samples);
}

}  // namespace starsieve
