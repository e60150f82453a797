#include "recordings/run_cutter.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "formats/header.h"
#include "formats/samples.h"
#include "recordings/read/dead_air.h"

namespace starsieve {
namespace {

// The same for the same samples, whatever their file is called, and different for all others.
std::uint64_t seed_of(const WorkunitHeader& header, const Tile& tile) {
  std::uint64_t seed = tile.polarisation;
  for (const double fact : {tile.run.time, header.base, static_cast<double>(tile.frames.first)}) {
    seed = synth::Random(seed ^ static_cast<std::uint64_t>(std::llround(fact))).bits();
  }
  return seed;
}

}  // namespace

RunCutter::RunCutter(SplitContext& context, IndexRange coarse, const Run& run,
                     std::int64_t first_stretch)
    : context_(context),
      tiling_(context.plan.tiling()),
      coarse_(coarse),
      run_(run),
      first_stretch_(first_stretch) {
  bool keeps_any = false;
  for (int index = coarse.first; index < coarse.end; ++index) {
    const IndexRange kept = context.plan.kept_channels(run, index);
    signals_.insert(signals_.end(), context.recording.polarisations, {kept.first, kept.size()});
    keeps_any = keeps_any || kept.size() > 0;
  }
  if (keeps_any) first_frame_ = context.plan.runs() ? first_wanted_frame() : 0;
}

// Goes on as long as visit(tile) returns true.
template <typename Visit>
void RunCutter::for_each_tile(std::int64_t stretch, const FrameRange& frames, Visit visit) const {
  for (int coarse = coarse_.first; coarse < coarse_.end; ++coarse) {
    const IndexRange kept = context_.plan.kept_channels(run_, coarse);
    for (int channel = kept.first; channel < kept.end; ++channel) {
      for (int part = 0; part < context_.plan.workunits_per_tile(); ++part) {
        if (!visit(Tile{run_, first_stretch_ + stretch, frames, coarse, channel, part})) return;
      }
    }
  }
}

std::optional<std::int64_t> RunCutter::first_wanted_frame() {
  const std::int64_t frames = tiling_.frames_of(run_.samples);
  for (std::int64_t index = 0; index < tiling_.stretches(frames); ++index) {
    const FrameRange stretch = tiling_.stretch(index, frames);
    bool wanted = false;
    for_each_tile(index, stretch, [&](const Tile& tile) {
      wanted = context_.handlers.wanted(context_.plan.header(tile));
      context_.unwanted += wanted ? 0 : 1;
      return !wanted;
    });
    // The input's first cell of dead air may be cut, and so be judged otherwise.
    const std::int64_t lead = tiling_.reach_back() + std::int64_t{kDeadAirCell};
    if (wanted) return std::max<std::int64_t>(stretch.first - lead, 0);
  }
  return std::nullopt;
}

void RunCutter::cut(RunReader& reader, const std::function<void()>& on_read) {
  if (!first_frame_) return reader.skip(std::numeric_limits<std::uint64_t>::max());
  const std::int64_t planned = tiling_.frames_of(run_.samples);
  const std::int64_t capacity =
      context_.plan.runs() ? std::min(planned, tiling_.longest()) : tiling_.longest();
  Channeliser channeliser(tiling_.channels(), signals_, *first_frame_, capacity,
                          context_.plan.bits(), context_.scratch);
  reader.skip(channeliser.first_sample());
  while (feed(reader, channeliser)) {
    hand_over_full_stretches(channeliser);
    on_read();
  }
  channeliser.finish();
  hand_over_full_stretches(channeliser);
  const std::int64_t frames = tiling_.frames_of(reader.position());
  for (std::int64_t index = next_full_; index < tiling_.stretches(frames); ++index) {
    hand_over(channeliser, index, tiling_.stretch(index, frames));
  }
}

bool RunCutter::feed(RunReader& reader, Channeliser& channeliser) const {
  constexpr std::size_t kCellsAtOnce = 32;
  const std::size_t piece = kDeadAirCell * std::max<std::size_t>(kCellsAtOnce / signals_.size(), 1);
  const std::uint64_t position = reader.position();
  if (reader.read(piece - position % piece) == 0) return false;
  for (int signal = 0; signal < std::ssize(signals_); ++signal) {
    const std::span<Sample> samples = reader.samples(signal);
    if (context_.options.swap_iq) {
      for (Sample& sample : samples) sample = {sample.imag(), sample.real()};
    }
    silence_dead_air(samples, position);
    channeliser.push(signal, samples);
  }
  return true;
}

void RunCutter::hand_over_full_stretches(Channeliser& channeliser) {
  while (channeliser.advance()) {
    for (; tiling_.full_stretch(next_full_).end() <= channeliser.end(); ++next_full_) {
      hand_over(channeliser, next_full_, tiling_.full_stretch(next_full_));
    }
  }
}

void RunCutter::hand_over(Channeliser& channeliser, std::int64_t stretch,
                          const FrameRange& frames) {
  if (frames.first < channeliser.begin()) return;  // none of it was wanted
  bool is_checked = false;
  for_each_tile(stretch, frames, [&](const Tile& tile) {
    WorkunitHeader header = context_.plan.header(tile);
    if (!std::exchange(is_checked, true)) SplitPlan::check_search(header);
    if (!context_.handlers.wanted(header)) {
      ++context_.unwanted;
    } else if (std::string packed = pack(channeliser, tile, header); packed.empty()) {
      ++context_.silent;
      context_.handlers.silent(header);
    } else {
      ++context_.taken;
      context_.handlers.take({header, header_to_xml(header), std::move(packed)});
    }
    return true;
  });
}

// Into context_.samples. Returns false if they are all zeros.
bool RunCutter::fetch(Channeliser& channeliser, const Tile& tile, int polarisation) {
  std::vector<Sample>& samples = context_.samples;
  samples.resize(tile.frames.size);
  const std::int64_t held = std::min(tile.frames.size, channeliser.end() - tile.frames.first);
  const int signal =
      (tile.coarse - coarse_.first) * context_.recording.polarisations + polarisation;
  channeliser.read(signal, tile.channel, tile.frames.first, std::span(samples).first(held));
  std::fill(samples.begin() + held, samples.end(), 0);
  return std::any_of(samples.begin(), samples.end(), [](Sample one) { return one != Sample(); });
}

// A polarisation that is silent is left out.
std::string RunCutter::pack(Channeliser& channeliser, const Tile& tile, WorkunitHeader& header) {
  if (!context_.options.depth) {
    if (!fetch(channeliser, tile, tile.polarisation)) return {};
    return pack_for_five_finders(context_.samples, context_.plan.bits(),
                                 context_.plan.edge_move(tile.channel), seed_of(header, tile));
  }
  std::string packed;
  packed.reserve(packed_size(header.samples_held(), context_.plan.bits()));
  int held = 0;
  for (int polarisation = 0; polarisation < context_.recording.polarisations; ++polarisation) {
    if (!fetch(channeliser, tile, polarisation)) continue;
    packed += pack_for_tones(context_.samples, context_.plan.bits());
    header.polarisations = ++held;
  }
  return packed;
}

}  // namespace starsieve
