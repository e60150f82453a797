#include "validator/plausibility.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "engine/base/units.h"
#include "formats/header_fields.h"
#include "formats/text.h"

namespace starsieve {
namespace {

void require(std::string_view field, double value, double least,
             double most = std::numeric_limits<double>::infinity()) {
  if (value >= least && value <= most) return;
  throw InputError(fmt::format("{} is {}, which is impossible: it has to be at {} {:.14g}", field,
                               value, value < least ? "least" : "most",
                               value < least ? least : most));
}

void check_in_itself(const Signal& signal) {
  if (signal.fft_len < 1 || !std::has_single_bit(static_cast<std::uint64_t>(signal.fft_len))) {
    throw InputError(fmt::format("fft_len is {}, which is impossible: it has to be a power of two",
                                 signal.fft_len));
  }
  require("peak_power", signal.peak_power, 0);
  if (signal.kind == Kind::spike || signal.kind == Kind::autocorr) {
    // One value over the mean of fft_len of them, with room for single precision's sums.
    require("peak_power", signal.peak_power, 0, 1.01 * static_cast<double>(signal.fft_len));
  }
  require("mean_power", signal.mean_power, 0);
  require("time", signal.time, 0);
  require("ra", signal.ra, -0.01, 24.01);
  require("decl", signal.decl, -91, 91);  // extrapolation can pass a pole
  require("delay", signal.delay, 0);
  require("sigma", signal.sigma, 0);
  require("chisqr", signal.chisqr, 0);
  require("null_chisqr", signal.null_chisqr, 0);
  require("max_power", signal.max_power, 0);
  require("period", signal.period, 0);
  require("snr", signal.snr, 0);
  require("thresh", signal.thresh, 0);
  require("len_prof", static_cast<double>(signal.len_prof), 0);
  require("start", signal.start, 0);
  require("duration", signal.duration, 0);
  require("width", signal.width, 0);
  require("freq_error", signal.freq_error, 0);
  require("drift_error", signal.drift_error, 0);
  require("snr_error", signal.snr_error, 0);
  require("drift_resolved", static_cast<double>(signal.drift_resolved), 0, 1);
  require("share", signal.share, 0, 1);
}

void check_against(const Signal& signal, const WorkunitHeader& header) {
  constexpr double kSpareSeconds = 60;
  constexpr double kSpareHertz = 100;
  const auto samples = static_cast<double>(header.nsamples);
  const double seconds = samples / header.sample_rate + kSpareSeconds;
  require("fft_len", static_cast<double>(signal.fft_len), 1, samples);
  require("delay", signal.delay, 0, seconds);
  require("period", signal.period, 0, seconds);
  require("duration", signal.duration, 0, seconds - signal.start);
  // A loud tone is followed at any drift, and its line may have begun outside the band.
  const bool follows_a_line = is_from_tone_finder(signal.kind);
  if (header.time_recorded_jd > 0) {
    require("time", signal.time, header.time_recorded_jd - kSpareSeconds / kSecondsPerDay,
            header.time_recorded_jd + seconds / kSecondsPerDay);
  }
  if (header.base != 0) {
    const double reach = header.sample_rate + kSpareHertz;
    const double middle = signal.kind == Kind::autocorr ? header.center : header.base;
    const double drifted = follows_a_line ? std::abs(signal.chirp_rate) * seconds : 0;
    require("freq", signal.freq, middle - reach - drifted, middle + reach + drifted);
    require("detection_freq", signal.detection_freq, header.base - reach, header.base + reach);
  }
  if (!header.analysis.chirps.empty() && !follows_a_line) {
    double limit = 0;
    for (const ChirpRange& range : header.analysis.chirps)
      limit = std::max(limit, range.chirp_limit);
    const double most = 2 * limit + 10;  // rates are rounded to a grid, and so may pass the limit
    require("chirp_rate", signal.chirp_rate, -most, most);
  }
}

}  // namespace

void check_possible(const Signal& signal, const WorkunitHeader& header) {
  check_in_itself(signal);
  if (header.nsamples > 0 && header.sample_rate > 0) check_against(signal, header);
}

void check_version(const ResultInfo& result) {
  if (result.overflowed) return;
  if (!result.version) throw InputError("setiathome_version is missing");
  if (*result.version < 7.90 || *result.version > 8.89) {
    throw InputError(
        fmt::format("setiathome_version is {}, outside 7.90 to 8.89", *result.version));
  }
}

std::string workunit_difference(const ResultInfo& a, const ResultInfo& b) {
  if (!a.has_header || !b.has_header) return "";
  const WorkunitHeader& x = a.header;
  const WorkunitHeader& y = b.header;
  if (x.name != y.name) {
    return fmt::format("name is {} and {}", excerpt(x.name), excerpt(y.name));
  }
  std::string difference;
  // Other workers echo a header to 14 digits, or fewer.
  const auto compare = [&](std::string_view field, double first, double second, double tolerance) {
    if (!difference.empty() || std::abs(first - second) <= tolerance) return;
    difference = fmt::format("{} is {} and {}", field, first, second);
  };
  compare("nsamples", static_cast<double>(x.nsamples), static_cast<double>(y.nsamples), 0);
  compare("time_recorded_jd", x.time_recorded_jd, y.time_recorded_jd, 1e-5);
  compare("subband_desc/base", x.base, y.base, 0.01 + 1e-12 * std::abs(x.base));
  compare("subband_desc/sample_rate", x.sample_rate, y.sample_rate, 1e-5 * std::abs(x.sample_rate));
  return difference;
}

std::vector<std::string> setting_differences(const ResultInfo& a, const ResultInfo& b) {
  std::vector<std::string> differences;
  if (!a.has_header || !b.has_header) return differences;
  const auto compare = [&](auto first, auto second) {
    const std::vector<HeaderField> ours = fields_of(first);
    const std::vector<HeaderField> theirs = fields_of(second);
    for (std::size_t i = 0; i < ours.size(); ++i) {
      const double x = ours[i].value();
      const double y = theirs[i].value();
      // Other workers keep settings in single precision, and do not echo those they do not know.
      const bool unechoed = !ours[i].required && (x == 0 || y == 0);
      if (unechoed || std::abs(x - y) <= 1e-6 * std::abs(x)) continue;
      differences.push_back(fmt::format("{} is {} and {}", ours[i].name, x, y));
    }
  };
  const AnalysisSettings& x = a.header.analysis;
  const AnalysisSettings& y = b.header.analysis;
  compare(x, y);
  for (std::size_t i = 0; i < std::min(x.chirps.size(), y.chirps.size()); ++i) {
    compare(x.chirps[i], y.chirps[i]);
  }
  return differences;
}

}  // namespace starsieve
