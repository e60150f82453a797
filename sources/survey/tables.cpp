#include "sources/survey/tables.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/lower_case.h"
#include "formats/iso_time.h"
#include "formats/text.h"
#include "sources/spelling.h"

namespace starsieve::survey {
namespace {

using sources::counted;
using sources::csv_string;

double modified_julian_day(double seconds) {
  constexpr double kDayOf1970 = 40587;
  return kDayOf1970 + seconds / kSecondsPerDay;
}

// As astropy prints an angle, which turboSETI's readers pass on as text. `units` are h or d.
std::string sexagesimal(double value, char units) {
  const std::int64_t ticks = std::llround(std::abs(value) * 3600e3);
  return fmt::format("{}{}{}{:02}m{:06.3f}s", value < 0 ? "-" : "", ticks / 3'600'000, units,
                     ticks / 60'000 % 60, ticks % 60'000 / 1e3);
}

// A reader takes what follows the last colon of a line.
std::string dat_text(std::string_view text) {
  std::string plain = printable(text);
  std::ranges::replace(plain, ':', '_');
  return plain;
}

std::string dat_heading(const Scan& scan) {
  const ScanTotals& totals = scan.totals;
  const Reach& reach = totals.reach;
  const Patch outline = outline_of(scan.searched);
  const std::string rule(26, '-');
  return fmt::format(
      "# {0} o {0}\n# File ID: {1}\n# {0} o {0}\n# Source:{2}\n"
      "# MJD: {3:18.12f}\tRA: {4}\tDEC: {5}\n"
      "# DELTAT: {6:10.6f}\tDELTAF(Hz): {7:10.6f}\tmax_drift_rate: {8:10.6f}\tobs_length: "
      "{9:10.6f}\n"
      "# {0}\n"
      "# Top_Hit_# \tDrift_Rate \tSNR \tUncorrected_Frequency \tCorrected_Frequency \tIndex \t"
      "freq_start \tfreq_end \tSEFD \tSEFD_freq \tCoarse_Channel_Number \tFull_number_of_hits\n"
      "# {0}\n",
      rule, scan.name, dat_text(scan.target.empty() ? scan.name : scan.target),
      modified_julian_day(totals.start),
      totals.pointing_known ? sexagesimal(totals.ra, 'h') : "unknown",
      totals.pointing_known ? sexagesimal(totals.dec, 'd') : "unknown", reach.spectrum_seconds,
      1 / reach.spectrum_seconds, reach.max_drift, outline.last - outline.first);
}

std::string snr_text(double snr) {
  return snr < 999 ? fmt::format("{:.3g}", snr) : fmt::format("{:.0f}", snr);
}

std::string drift_text(const Detection& tone) {
  if (!tone.drift_measured) return "not measured";
  return fmt::format("{:+.4f} ± {:.4f}", tone.line.drift, std::max(tone.line.drift_error, 1e-4));
}

}  // namespace

std::string sources_csv(const Catalogue& catalogue, std::span<const Scan> scans) {
  std::string csv =
      "rank,verdict,freq_hz,freq_error_hz,drift_hz_per_s,drift_error_hz_per_s,drift_measured,snr,"
      "snr_error,width_hz,recording,time_utc,time_mjd,first_seen_s,last_seen_s,on_recordings,"
      "off_recordings,reason\n";
  for (std::size_t rank = 0; rank < catalogue.sources.size(); ++rank) {
    const Source& source = catalogue.sources[rank];
    const Detection& tone = source.earliest;
    const double start = scans[tone.scan].totals.start;
    double first = tone.first, last = tone.last;
    for (const Detection& other : source.trail.detections) {
      first = std::min(first, other.first);
      last = std::max(last, other.last);
    }
    int on = 0, off = 0;
    for (std::size_t scan = 0; scan < scans.size(); ++scan) {
      (scans[scan].off ? off : on) += source.sightings[scan].seen();
    }
    csv += fmt::format(
        "{},{},{:.6f},{:#.3g},{:.8f},{:#.3g},{:d},{:#.6g},{:#.3g},{:.3f},{},{},{:.9f},{:.3f},{:.3f}"
        ","
        "{},{},{}\n",
        rank + 1, verdict_of(source), source.freq, source.freq_error, tone.line.drift + 0.0,
        tone.line.drift_error, tone.drift_measured, source.snr, source.snr_error,
        2 * source.strongest().width, csv_string(scans[tone.scan].name), format_time(start),
        modified_julian_day(start), first - start, last - start, on, off,
        csv_string(source.reason));
  }
  return csv;
}

std::string turboseti_dat(const Catalogue& catalogue, std::span<const Scan> scans,
                          std::int64_t scan) {
  const double start = scans[scan].totals.start;
  const Patch outline = outline_of(scans[scan].searched);
  std::string dat = dat_heading(scans[scan]);
  int hits = 0;
  for (const Source& source : catalogue.sources) {
    const Detection* tone = source.detection_in(scan);
    if (tone == nullptr) continue;
    double squares = 0;  // sums over several stretches add as their noise does
    int stretches = 0;
    for (const Detection& other : source.trail.detections) {
      if (other.scan != scan) continue;
      squares += other.sigmas * other.sigmas;
      ++stretches;
    }
    const double freq = tone->line.freq_at(start);
    const double half_band = tone->receiver.rate / 2;
    dat += fmt::format(
        "{0:06}\t{1:10.6f}\t{2:10.6f}\t{3:.9f}\t{3:.9f}\t{4}\t{3:.9f}\t{5:.9f}\t0.0\t0.000000\t{6}"
        "\t{7}\n",
        ++hits, tone->line.drift + 0.0, std::sqrt(squares), freq / 1e6,
        std::llround((freq - outline.low) * scans[scan].totals.reach.spectrum_seconds),
        tone->line.freq_at(outline.last) / 1e6,
        std::max<std::int64_t>(
            std::ceil((tone->receiver.centre - half_band - outline.low - 1) / (2 * half_band)), 0),
        stretches);
  }
  return dat;
}

std::string summary_text(const Catalogue& catalogue, std::span<const Scan> scans) {
  constexpr std::size_t kShown = 10;
  const std::vector<Source>& all = catalogue.sources;
  std::string text;
  if (!all.empty()) {
    text = fmt::format("{:>4}  {:>15}  {:>18}  {:>9}  {}\n", "rank", "frequency (MHz)",
                       "drift (Hz/s)", "snr", "verdict");
  }
  for (std::size_t rank = 0; rank < std::min(all.size(), kShown); ++rank) {
    const Source& source = all[rank];
    text += fmt::format("{:>4}  {:>15.7f}  {:>18}  {:>9}  {}: {}\n", rank + 1, source.freq / 1e6,
                        drift_text(source.earliest), snr_text(source.snr), verdict_of(source),
                        source.reason);
  }
  if (all.size() > kShown) text += fmt::format("      and {} more\n", all.size() - kShown);

  double faintest = 0;
  for (const Scan& scan : scans) {
    if (scan.off) continue;
    faintest = std::max(faintest, faintest_snr(scan.totals.reach, catalogue.surprise_needed));
  }
  const std::size_t candidates = std::ranges::count(all, true, &Source::candidate);
  return text + fmt::format(
                    "{}, and {} of interference. Half of all tones of snr {:.2g} would be found.\n",
                    counted(candidates, "candidate"), counted(all.size() - candidates, "source"),
                    faintest);
}

void make_names_distinct(std::span<Scan> scans) {
  constexpr std::size_t kLongest = 200;
  std::set<std::string> taken;  // in lower case, as some systems see them
  for (Scan& scan : scans) {
    std::string stem = printable(scan.name.substr(0, kLongest));
    std::ranges::replace_if(
        stem, [](char c) { return std::string_view("/\\:*?\"<>|").find(c) != std::string::npos; },
        '_');
    if (stem.empty()) stem = "recording";
    for (int number = 1;; ++number) {
      scan.name = number == 1 ? stem : fmt::format("{}-{}", stem, number);
      if (taken.insert(in_lower_case(scan.name)).second) break;
    }
  }
}

}  // namespace starsieve::survey
