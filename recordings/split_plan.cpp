#include "recordings/split_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/plan/plan.h"
#include "formats/header_text.h"
#include "formats/iso_time.h"
#include "formats/text.h"
#include "recordings/split_header.h"

namespace starsieve {
namespace {

// Without cutting a character in two.
std::string shortened(std::string_view text) {
  std::size_t most = 100;
  const std::string kept = printable(trim(text));
  while (most < kept.size() && (kept[most] & 0xc0) == 0x80) --most;
  return kept.substr(0, most);
}

// Neither hidden from DIR/*.wu, nor taken for an option, nor in another folder.
std::string fit_for_a_file(std::string_view name) {
  std::string fit = shortened(name);
  std::replace(fit.begin(), fit.end(), '/', '_');
  if (fit.starts_with('.') || fit.starts_with('-')) fit.front() = '_';
  return fit;
}

std::string compact_time(double time) {
  std::string text = format_time(time);
  std::erase_if(text, [](char c) { return c == '-' || c == ':'; });
  return text.substr(0, text.find('.')) + 'Z';
}

Telescope laid_over(Telescope given, const Telescope& recorded) {
  given.name = shortened(given.name.empty() ? recorded.name : given.name);
  if (given.name.empty()) given.name = "unknown";
  if (!given.ra) given.ra = recorded.ra;
  if (!given.dec) given.dec = recorded.dec;
  if (!given.beam_width) given.beam_width = recorded.beam_width;
  return given;
}

// The first of 0 … count for which `holds` does; it has to hold from there on.
template <typename Holds>
int first_where(int count, Holds holds) {
  int low = 0;
  while (low < count) {
    const int middle = (low + count) / 2;
    holds(middle) ? count = middle : low = middle + 1;
  }
  return low;
}

}  // namespace

SplitPlan::SplitPlan(const Recording& recording, const SplitOptions& options)
    : recording_(recording),
      options_(options),
      tiling_(recording.sample_rate.value_or(0), options),
      runs_(planned_runs(recording)) {
  const Capture& first = recording.captures.front();
  outline_.name = prefix_ = fit_for_a_file(options.name.empty() ? recording.name : options.name);
  if (options.name.empty() && prefix_.find(recording.source_name) == std::string::npos) {
    prefix_ = fit_for_a_file(prefix_ + "_" + recording.source_name);
  }
  outline_.start = first.time.value_or(0);
  outline_.telescope = laid_over(options.telescope, recording.telescope);
  outline_.channel_rate = tiling_.channels().rate();
  if (runs_) {
    outline_.seconds = outline_.samples = outline_.workunits = 0;
    for (const Run& run : *runs_) survey_run(run);
  } else {
    survey_run({first.frequency.value_or(0), outline_.start});
  }
  if (!first_tile_) refuse_band();
  check_search(header(*first_tile_));  // before the recording, which may be a pipe, is used up
}

void SplitPlan::survey_run(const Run& run) {
  const std::int64_t frames = tiling_.frames_of(run.samples);
  const std::int64_t stretches = tiling_.stretches(frames);
  const std::int64_t stretch_frames = tiling_.frames_in_stretches(frames);
  std::int64_t workunits = 0;
  own_hertz_ = 0;
  for (int coarse = 0; coarse < recording_.coarse_channels; ++coarse) {
    const IndexRange kept = kept_channels(run, coarse);
    if (kept.size() == 0) continue;
    const Band own{own_part(run, coarse, kept.first).low, own_part(run, coarse, kept.end - 1).high};
    if (!first_tile_) {
      first_tile_ = {run, 0, tiling_.full_stretch(0), coarse, kept.first};
      coarse_ = {coarse, coarse};
      outline_.band = own;
    }
    coarse_ = {std::min(coarse_.first, coarse), std::max(coarse_.end, coarse + 1)};
    outline_.band = {std::min(outline_.band.low, own.low), std::max(outline_.band.high, own.high)};
    own_hertz_ += own.high - own.low;
    workunits += std::int64_t{kept.size()} * workunits_per_tile();
  }
  own_hertz_frames_ += own_hertz_ * stretch_frames;
  if (!outline_.seconds || !outline_.workunits || !outline_.samples) return;
  // Doubles cannot overflow, whatever an archive claims to hold.
  const auto add = [](std::int64_t& sum, double more) { sum = std::min(sum + more, 0x1p62); };
  *outline_.seconds += run.samples / tiling_.channels().input_rate;
  add(*outline_.workunits, static_cast<double>(workunits) * stretches);
  add(*outline_.samples, static_cast<double>(workunits) * stretch_frames);
}

void SplitPlan::refuse_band() const {
  const double centre = recording_.captures.front().frequency.value_or(0);
  const double reach = recording_.width() / 2;
  throw InputError(fmt::format(
      "the recording covers {:.0f} to {:.0f} Hz: {}", centre - reach, centre + reach,
      options_.band ? "--band is outside that" : "give its frequency on the sky with --frequency"));
}

double SplitPlan::centre_of(const Run& run, int coarse, int channel) const {
  return run.frequency + recording_.coarse_offset(coarse) + tiling_.channels().offset(channel);
}

IndexRange SplitPlan::kept_channels(const Run& run, int coarse) const {
  const Channels& channels = tiling_.channels();
  const double reach = channels.spacing() / 2;
  const double coarse_reach = recording_.coarse_width() / 2;
  const double coarse_centre = run.frequency + recording_.coarse_offset(coarse);
  const std::optional<Band>& band = options_.band;
  const auto is_high_enough = [&](int channel) {
    const double centre = centre_of(run, coarse, channel);
    const double top = std::min(centre + reach, coarse_centre + coarse_reach);
    return centre >= 1 && channels.offset(channel) + reach > -coarse_reach &&
           (!band || top > band->low);
  };
  const auto is_too_high = [&](int channel) {
    const double bottom =
        std::max(centre_of(run, coarse, channel) - reach, coarse_centre - coarse_reach);
    const bool only_touches =
        band && options_.depth && band->high > band->low && bottom == band->high;
    return channels.offset(channel) - reach >= coarse_reach || only_touches ||
           (band && bottom > band->high);
  };
  const int first = first_where(channels.count, is_high_enough);
  return {first, std::max(first, first_where(channels.count, is_too_high))};
}

// Neighbours share an edge to the last bit. The tone finder keeps to the band asked for.
Band SplitPlan::own_part(const Run& run, int coarse, int channel) const {
  const Channels& channels = tiling_.channels();
  const double reach = recording_.coarse_width() / 2;
  const auto edge = [&](int below) {
    const double offset = (below - channels.count / 2.0) * channels.spacing();
    return run.frequency + recording_.coarse_offset(coarse) + std::clamp(offset, -reach, reach);
  };
  const Band own{edge(channel), edge(channel + 1)};
  if (!options_.depth || !options_.band) return own;
  const Band asked{std::max(own.low, options_.band->low), std::min(own.high, options_.band->high)};
  return asked.low < asked.high ? asked : own;
}

std::optional<EdgeMove> SplitPlan::edge_move(int channel) const {
  const Channels& channels = tiling_.channels();
  const bool is_lowest = channel == 0;
  if (options_.depth || is_lowest == (channel == channels.count - 1)) return std::nullopt;
  const double own = channels.spacing() / channels.rate();
  const double shift = (1 - own) / 2;
  // The filter's inner slope, with its aliases, goes too, as far as it is the neighbour's.
  const double inner_edge = 0.5 - shift - std::min(shift, own * Channels::kSlopeWidth / 2);
  return is_lowest ? EdgeMove{shift, {-0.5, inner_edge}} : EdgeMove{-shift, {-inner_edge, 0.5}};
}

// In proportion to the band and the time searched, which gives all workunits one threshold. A
// pipe's length is unknown, so its stretches get 1/2, 1/6, 1/12 and so on, which never sum to 1.
double SplitPlan::share_of_false_alarms(const Tile& tile, const Band& own) const {
  const double hertz = own.high - own.low;
  if (own_hertz_frames_ > 0) return std::min(hertz * tile.frames.size / own_hertz_frames_, 1.0);
  return hertz / own_hertz_ / (tile.stretch + 1.0) / (tile.stretch + 2.0);
}

WorkunitHeader SplitPlan::header(const Tile& tile) const {
  const Channels& channels = tiling_.channels();
  const double moved = edge_move(tile.channel).value_or(EdgeMove()).shift * channels.rate();
  const double start = tile.frames.first / channels.rate();
  const Stretch stretch{.frequency = centre_of(tile.run, tile.coarse, tile.channel) + moved,
                        .rate = channels.rate(),
                        .time = tile.run.time + start,
                        .elapsed = tile.run.time - outline_.start + start,
                        .samples = tile.frames.size};
  WorkunitHeader header = split_header(outline_.telescope, stretch);
  header.name = fmt::format("{}_{}_{:04}_{:.0f}Hz", prefix_, compact_time(stretch.time),
                            tile.stretch, stretch.frequency);
  header.subband_number = std::int64_t{tile.coarse} * channels.count + tile.channel;
  header.wu_bits_per_sample = bits();
  const Band own = own_part(tile.run, tile.coarse, tile.channel);
  header.own_low = own.low;
  header.own_high = own.high;
  header.recording_name = outline_.name;
  header.recording_offset = std::max(stretch.elapsed, 0.0);
  header.recording_center = tile.run.frequency + recording_.coarse_offset(tile.coarse);
  header.recording_rate = channels.input_rate;
  if (options_.depth) {
    header.name += options_.depth == Depth::quick ? "_quick" : "_deep";
    header.polarisations = recording_.polarisations;
    ask_for_tones(header, *options_.depth, options_.max_drift,
                  options_.false_alarms * share_of_false_alarms(tile, own));
  } else if (recording_.polarisations > 1) {
    header.name += fmt::format("_pol{}", tile.polarisation);
  }
  if (!options_.overrides.empty()) return HeaderText(header, options_.overrides).header;
  check_header(header);
  return header;
}

void SplitPlan::check_search(const WorkunitHeader& header) {
  if (header.analysis.tones_only == 0) SearchPlan{header};
}

}  // namespace starsieve
