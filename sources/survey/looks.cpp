#include "sources/survey/looks.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <span>

#include "sources/survey/faint_tone.h"
#include "sources/survey/findings.h"
#include "sources/survey/waterfall.h"

namespace starsieve::survey {
namespace {

// Times the faintest snr. The search would have found a stronger source, even at a quarter of its
// power, and a test would only give noise a chance to veto it.
constexpr double kWorthTesting = 6;
// These keep the looks a small share of the time, however much interference there is.
constexpr std::size_t kMostTests = 2000;  // in a scan
constexpr int kDrawnWorkunits = 4;        // the samples drawn from a workunit, in units of its own

// Interference ranks last, and would otherwise never be seen in a crowded survey.
std::vector<bool> choose_pictured(const std::vector<Source>& sources, std::size_t most) {
  const std::size_t candidates = std::ranges::count(sources, true, &Source::candidate);
  const std::size_t others = std::min(sources.size() - candidates, most / 4);
  const std::size_t first = std::min(candidates, most - others);
  std::vector<bool> chosen(sources.size());
  for (std::size_t rank = 0; rank < sources.size(); ++rank) {
    chosen[rank] = rank < candidates ? rank < first : rank - candidates < most - first;
  }
  return chosen;
}

bool is_seen_off(const Source& source, std::span<const Scan> scans) {
  for (std::size_t scan = 0; scan < scans.size(); ++scan) {
    if (scans[scan].off && source.sightings[scan].seen()) return true;
  }
  return false;
}

// In a whole stretch, as near to the source in time as the scan goes.
Look look_from_afar(const Source& source, const Scan& scan) {
  if (scan.searched.empty()) {
    return {.anchor = source.strongest(), .time = std::numeric_limits<double>::lowest()};
  }
  const Patch outline = outline_of(scan.searched);
  const double latest = std::max(outline.last - scan.totals.reach.stretch_seconds, outline.first);
  const double time = std::clamp(source.strongest().line.time, outline.first, latest);
  return {.anchor = source.nearest_to(time), .time = time};
}

// In the first stretch that shows it well, so that little of the recording is read again.
Look look_at_home(const Source& source, std::int64_t scan) {
  const auto merit = [&](const Detection& d) { return d.scan == scan ? d.energy() : -1; };
  const std::vector<Detection>& all = source.trail.detections;
  const double enough = merit(std::ranges::max(all, {}, merit)) / 2;
  return {.anchor =
              *std::ranges::find_if(all, [&](const Detection& d) { return merit(d) >= enough; })};
}

Baseband polarisation_of(const WorkunitHeader& header, double start, std::span<const Sample> own) {
  Baseband whole{start, header.nsamples / header.sample_rate, header.sample_rate, header.base,
                 SplitComplex(std::bit_ceil(own.size()))};
  for (std::size_t n = 0; n < own.size(); ++n) {
    whole.samples.re[n] = own[n].real();
    whole.samples.im[n] = own[n].imag();
  }
  return whole;
}

void test(Look& look, std::span<const Polarisation> followed, double reach, double spectrum_seconds,
          const Fft& fft) {
  std::vector<Polarisation> narrow;
  for (const auto& [band, noise] : followed) {
    narrow.push_back({BandCutter(band, fft).cut(0, 2 * reach), noise});
  }
  const std::optional<double> snr =
      test_for_faint_tone(narrow, look.anchor.line, spectrum_seconds, fft);
  look.seen = snr.has_value();
  look.snr = snr.value_or(0);
}

}  // namespace

std::vector<Look> plan_looks(const Catalogue& catalogue, std::span<const Scan> scans,
                             std::int64_t scan, std::size_t pictured) {
  const std::vector<bool> chosen = choose_pictured(catalogue.sources, pictured);
  const bool unread = scans[scan].searched.empty();
  std::vector<Look> looks;
  std::size_t tests = 0;
  for (std::size_t rank = 0; rank < catalogue.sources.size(); ++rank) {
    const Source& source = catalogue.sources[rank];
    const Presence presence = source.sightings[scan].presence;
    if (presence == Presence::unsearched && !unread) continue;
    const Reach& reach = scans[unread ? source.earliest.scan : scan].totals.reach;
    const bool faint = presence != Presence::found &&
                       source.snr < kWorthTesting * faintest_snr(reach, reach.least_surprise);
    const bool wants_test = faint && tests < kMostTests && source.strongest().drift_measured &&
                            !is_seen_off(source, scans);
    if (!wants_test && !chosen[rank]) continue;
    tests += wants_test;
    Look look = presence == Presence::found ? look_at_home(source, scan)
                                            : look_from_afar(source, scans[scan]);
    look.scan = scan;
    look.wants_test = wants_test;
    look.finest_bin = chosen[rank] ? bin_to_show(source.strongest()) : 0;
    looks.push_back(look);
  }
  return looks;
}

void plan_own_looks(std::vector<Look>& looks, const Scan& scan, std::int64_t workunit,
                    std::size_t most) {
  const auto is_own = [](const Look& look) { return look.anchor.scan == look.scan; };
  const auto merit = [](const Look& look) {
    return std::pair(drifts(look.anchor), look.anchor.snr);
  };
  const auto first = std::ranges::lower_bound(scan.detections, workunit, {}, &Detection::workunit);
  const auto end = std::ranges::upper_bound(scan.detections, workunit, {}, &Detection::workunit);
  for (const Detection& tone : std::span(first, end)) {
    const auto shows_it = [&](const Look& look) {
      return is_own(look) && mismatch(look.anchor, tone) <= 1;
    };
    if (std::ranges::any_of(looks, shows_it)) continue;
    looks.push_back({.anchor = tone, .scan = tone.scan, .finest_bin = bin_to_show(tone)});
    const auto own = std::ranges::find_if(looks, is_own);  // they follow the planned ones
    if (static_cast<std::size_t>(looks.end() - own) > most) {
      looks.erase(std::ranges::min_element(own, looks.end(), {}, merit));
    }
  }
}

bool is_due(const Look& look, const Scan& scan, const WorkunitHeader& header) {
  if (look.done) return false;
  const Patch patch = patch_of(scan, header);
  const Detection& anchor = look.anchor;
  if (anchor.scan == look.scan) {
    return std::abs(anchor.stretch_start - patch.first) < 1e-3 &&
           std::abs(anchor.channel.centre - header.base) < 1;
  }
  const double freq = anchor.line.freq_at((patch.first + patch.last) / 2);
  return patch.last > look.time && freq >= patch.low && freq <= patch.high;
}

std::vector<Look*> claim_looks(std::span<Look> looks, const Scan& scan,
                               const WorkunitHeader& header) {
  std::vector<Look*> due;
  for (Look& look : looks) {
    if (is_due(look, scan, header)) due.emplace_back(&look)->done = true;
  }
  return due;
}

std::shared_ptr<const Fft> Looker::fft_for(int length) {
  const std::lock_guard lock(mutex_);
  if (length > longest_) fft_ = std::make_shared<Fft>(longest_ = length);
  return fft_;
}

void Looker::take(std::span<Look* const> looks, const Scan& scan, const WorkunitHeader& header,
                  std::span<const Sample> samples) {
  const std::size_t count = header.nsamples;
  const std::shared_ptr<const Fft> fft = fft_for(static_cast<int>(std::bit_ceil(count)));
  const Patch patch = patch_of(scan, header);
  std::vector<BandCutter> cutters;
  for (std::size_t first = 0; first < samples.size(); first += count) {
    cutters.emplace_back(polarisation_of(header, patch.first, samples.subspan(first, count)), *fft);
  }

  const double middle = (patch.first + patch.last) / 2;
  std::int64_t room = kDrawnWorkunits * header.nsamples;
  for (Look* const taken : looks) {
    Look& look = *taken;
    const Line& line = look.anchor.line;
    const double reach = look.wants_test ? faint_test_reach(line, middle) : 0;
    const double sweep = std::abs(line.drift) * (patch.last - patch.first);
    const double width =
        width_to_cut(sweep, std::max(look.finest_bin * kWaterfallColumns, 2 * reach));
    const bool drawn = look.finest_bin > 0 && cutters.front().samples_for(width) <= room;
    if (!drawn && reach == 0) continue;

    std::vector<Polarisation> recorded, followed;
    for (const BandCutter& cutter : cutters) {
      Baseband band = cutter.cut(line.freq_at(middle), width);
      recorded.push_back({band});
      band.follow(line);
      recorded.back().noise = noise_density(band, *fft);
      followed.push_back({std::move(band), recorded.back().noise});
    }
    if (reach > 0) {
      const double seconds = header.analysis.tone_fft_len / header.sample_rate;
      test(look, followed, reach, seconds, *fft);
    }
    if (!drawn) continue;
    room -= cutters.front().samples_for(width);
    look.upright = draw_waterfall(followed, look.finest_bin, *fft);
    look.upright.centre = line.freq_at(middle);
    look.recorded = draw_waterfall(recorded, bin_to_hold(sweep, look.finest_bin), *fft);
  }
}

}  // namespace starsieve::survey
