#include "sources/table.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "formats/iso_time.h"
#include "formats/output_file.h"
#include "sources/spelling.h"
#include "sources/strength.h"

namespace starsieve::sources {
namespace {

constexpr std::array kVerdictNames = {"candidate", "near the noise", "undecided", "interference"};

class Table : public Output {
 public:
  Table(const std::filesystem::path& path, TableFormat format, bool with_bests)
      : file_(path), json_(format == TableFormat::json), with_bests_(with_bests) {
    if (json_) {
      file_.write("[");
    } else {
      naming_ = true;
      write_row(GroupedResult(), Signal(), 0);
      naming_ = false;
    }
  }

  void add(const GroupedResult& grouped) override {
    workunit_ = quote(grouped.result.header.name);
    path_ = quote(grouped.result.path.string());
    for (std::size_t i = 0; i < grouped.signals.size(); ++i) {
      write_row(grouped, grouped.signals[i], grouped.grouping.group_of[i] + 1);
    }
    for (const Signal& blank : grouped.blanks) write_row(grouped, blank, 0);
    if (!with_bests_) return;
    for (const Signal& best : grouped.bests) write_row(grouped, best, 0);
  }

  void finish(std::vector<std::string>& /*problems*/) override {
    if (json_) file_.write("\n]\n");
    file_.commit();
  }

 private:
  // `rank` is that of the signal's group, or 0 for a blank or a best signal, which have none.
  void write_row(const GroupedResult& grouped, const Signal& s, std::uint32_t rank) {
    const Observation& observation = grouped.result.observation;
    const Group& group = rank > 0 ? grouped.grouping.groups[rank - 1] : no_group_;
    const bool gaussian = s.kind == Kind::gaussian;
    const bool pulse = s.kind == Kind::pulse;
    const bool tone = s.kind == Kind::tone;
    const bool blank = s.kind == Kind::blank;
    const bool pointed = !blank && grouped.result.header.pointing_unknown == 0;
    row_.clear();
    cell("workunit", workunit_);
    plain_text("kind", name_of(s.kind));
    plain_text("time_utc", format_time(from_julian_day(s.time)));
    real("time_jd", s.time);
    real("time_offset_s", std::round(observation.seconds_to(s.time) * 1e3) / 1e3);
    real("freq_hz", s.freq);
    real("detection_freq_hz", s.detection_freq);
    real("chirp_rate_hz_per_s", s.chirp_rate);
    whole("fft_len", s.fft_len);
    real("bin_width_hz", observation.sample_rate / s.fft_len);
    real("ra_hours", s.ra, pointed);
    real("decl_deg", s.decl, pointed);
    real("peak_power", s.peak_power, !blank);
    real("mean_power", s.mean_power, !blank);
    real("strength", std::round(strength_of(s, observation) * 1e4) / 1e4, !blank);
    whole("group", rank, rank > 0);
    real("group_drift_hz_per_s", std::round(group.drift * 1e6) / 1e6,
         rank > 0 && group.drift_measured);
    whole("likely_interference", group.interference() ? 1 : 0, rank > 0);
    real("delay_s", s.delay, s.kind == Kind::autocorr);
    real("period_s", s.period, pulse || s.kind == Kind::triplet);
    real("snr", s.snr, pulse || tone || (blank && s.snr > 0));
    real("thresh", s.thresh, pulse || tone);
    whole("len_prof", s.len_prof, pulse);
    real("sigma", s.sigma, gaussian);
    real("chisqr", s.chisqr, gaussian);
    real("null_chisqr", s.null_chisqr, gaussian);
    real("max_power", s.max_power, gaussian);
    plain_text("pot", spaced(s.pot));
    whole("best", rank > 0 || blank ? 0 : 1);
    whole("overflow", grouped.result.overflowed ? 1 : 0);
    cell("file", path_);
    plain_text("verdict", rank > 0 ? kVerdictNames[static_cast<std::size_t>(group.verdict)] : "");
    const std::string_view reason =
        blank ? words_for(static_cast<BlankCause>(s.cause)) : group.reason;
    cell("reason", reason.empty() ? "" : quote(reason));
    real("duration_s", s.duration, tone || blank);
    real("width_hz", s.width, tone || blank);
    real("freq_error_hz", s.freq_error, tone);
    real("drift_error_hz_per_s", s.drift_error, tone);
    real("snr_error", s.snr_error, tone);
    real("curvature_hz_per_s2", s.curvature, tone);
    real("share", s.share, blank);
    row_ += json_ ? '}' : '\n';
    if (json_) file_.write(std::exchange(any_row_, true) ? ",\n" : "\n");
    file_.write(row_);
  }

  // An empty value is a missing one.
  void cell(std::string_view name, std::string_view value) {
    if (json_) {
      row_.append(row_.empty() ? "{\"" : ",\"").append(name).append("\":");
      row_ += value.empty() ? "null" : value;
    } else {
      if (!row_.empty()) row_ += ',';
      row_ += naming_ ? name : value;
    }
  }

  // Always with a point or an exponent, so that a column's type does not depend on its values.
  void real(std::string_view name, double value, bool present = true) {
    if (!present) return cell(name, {});
    std::array<char, 32> digits;
    char* end = std::to_chars(digits.data(), digits.data() + digits.size() - 2, value + 0.0).ptr;
    if (std::string_view(digits.data(), end).find_first_of(".e") == std::string_view::npos) {
      *end++ = '.';
      *end++ = '0';
    }
    cell(name, {digits.data(), end});
  }

  void whole(std::string_view name, std::int64_t value, bool present = true) {
    cell(name, present ? std::to_string(value) : "");
  }

  // Text of our own, which needs no escapes.
  void plain_text(std::string_view name, std::string_view text) {
    if (!json_ || text.empty()) return cell(name, text);
    cell(name, fmt::format("\"{}\"", text));
  }

  static std::string spaced(const std::vector<std::uint8_t>& values) {
    std::string text;
    for (const int value : values) text.append(text.empty() ? "" : " ") += std::to_string(value);
    return text;
  }

  std::string quote(std::string_view text) const {
    return json_ ? inert_json_string(text) : csv_string(text);
  }

  const Group no_group_{};
  OutputFile file_;
  const bool json_;
  const bool with_bests_;
  bool naming_ = false;  // the row being written is the CSV's heading
  bool any_row_ = false;
  std::string workunit_;  // quoted, as is the next
  std::string path_;
  std::string row_;
};

}  // namespace

std::unique_ptr<Output> make_table(const std::filesystem::path& path, TableFormat format,
                                   bool with_bests) {
  return std::make_unique<Table>(path, format, with_bests);
}

}  // namespace starsieve::sources
