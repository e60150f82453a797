#include "tools/wu/utc.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "client/data/workunit_header.h"
#include "client/formats/text.h"

namespace starsieve::wu {
namespace {

// Takes a time apart from left to right. After a mismatch, done() stays false.
class TimeText {
 public:
  explicit TimeText(std::string_view text) : rest_(text) {}

  bool skip(std::string_view any_of) {
    if (rest_.empty() || any_of.find(rest_.front()) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  int digits(std::size_t count) {
    good_ = good_ && digit_count() >= count;
    int value = 0;
    for (std::size_t i = 0; good_ && i < count; ++i, rest_.remove_prefix(1)) {
      value = 10 * value + (rest_.front() - '0');
    }
    return value;
  }

  int digits_after(std::string_view separators) {
    good_ = good_ && skip(separators);
    return digits(2);
  }

  double fraction() {
    double value = 0;
    if (!skip(".")) return value;
    for (double unit = 0.1; good_ && digit_count() > 0; unit /= 10) value += unit * digits(1);
    return value;
  }

  int zone_seconds() {
    const int sign = skip("+") ? 1 : skip("-") ? -1 : 0;
    if (sign == 0) {
      skip("Zz");
      return 0;
    }
    const int hours = digits(2);
    const int minutes = skip(":") || !rest_.empty() ? digits(2) : 0;
    good_ = good_ && hours < 24 && minutes < 60;
    return sign * 60 * (60 * hours + minutes);
  }

  bool done() const { return good_ && rest_.empty(); }

 private:
  std::size_t digit_count() const {
    return std::min(rest_.find_first_not_of("0123456789"), rest_.size());
  }

  std::string_view rest_;
  bool good_ = true;
};

}  // namespace

std::optional<double> from_calendar(int year, int month, int day, int hour, int minute,
                                    double second) {
  const auto date = std::chrono::year(year) / month / day;
  const bool in_range = year <= 9999 && month <= 12 && day <= 31 && hour < 24 && minute < 60;
  if (!in_range || !date.ok() || second >= 61) return std::nullopt;
  const auto days = static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
  return ((days * 24 + hour) * 60 + minute) * 60 + second;
}

double read_time(std::string_view name, std::string_view text) {
  TimeText rest(trim(text));
  const int year = rest.digits(4);
  const int month = rest.digits_after("-");
  const int day = rest.digits_after("-");
  const bool has_clock = rest.skip("Tt ");
  const int hour = has_clock ? rest.digits(2) : 0;
  const int minute = has_clock ? rest.digits_after(":") : 0;
  const int second = has_clock && rest.skip(":") ? rest.digits(2) : 0;
  const auto local = from_calendar(year, month, day, hour, minute, second + rest.fraction());
  const int zone = rest.zone_seconds();
  if (local && rest.done()) return *local - zone;
  throw InputError(
      fmt::format("{}: {} is not a time such as 2026-03-01T21:30:00Z", name, excerpt(text)));
}

std::string format_time(double seconds) {
  using namespace std::chrono;
  const sys_time<milliseconds> moment{milliseconds(std::llround(seconds * 1000))};
  const year_month_day date(floor<days>(moment));
  const hh_mm_ss clock(moment - floor<days>(moment));
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     clock.subseconds().count());
}

}  // namespace starsieve::wu
