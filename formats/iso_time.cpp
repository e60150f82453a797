#include "formats/iso_time.h"

#include <date/date.h>
#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <sstream>

#include "engine/base/workunit_header.h"
#include "formats/text.h"

namespace starsieve {
namespace {

using std::chrono::minutes;

bool skip(std::istream& in, std::string_view any_of) {
  if (!in.good() || any_of.find(static_cast<char>(in.peek())) == std::string_view::npos) {
    return false;
  }
  return in.ignore().good();
}

// The seconds are read apart, since date refuses a leap second and limits their digits.
double read_seconds(std::istream& in) {
  std::string digits;
  for (int next = in.peek(); skip(in, "0123456789."); next = in.peek()) {
    digits += static_cast<char>(next);
  }
  const std::optional<double> seconds = parse_number(digits);
  if (!seconds || *seconds >= 61) in.setstate(std::ios::failbit);
  return seconds.value_or(0);
}

}  // namespace

std::optional<double> from_calendar(int year, int month, int day, int hour, int minute,
                                    double second) {
  const date::year_month_day calendar = date::year(year) / month / day;
  const bool in_range = year <= 9999 && month <= 12 && day <= 31 && hour < 24 && minute < 60;
  if (!in_range || !calendar.ok() || second >= 61) return std::nullopt;
  const auto days = static_cast<double>(date::sys_days(calendar).time_since_epoch().count());
  return ((days * 24 + hour) * 60 + minute) * 60 + second;
}

double read_time(std::string_view name, std::string_view text) {
  // The mark keeps the stream from its end, where it could not be asked what comes next.
  constexpr char kEndMark = '\n';
  const std::string marked = std::string(trim(text)) + kEndMark;
  std::istringstream in(marked);
  date::sys_days day{};
  date::fields<std::chrono::seconds> clock;
  minutes zone{};
  double seconds = 0;
  in >> date::parse("%F", day);
  if (skip(in, "Tt ")) {
    date::from_stream(in, "%R", clock);
    if (skip(in, ":")) seconds = read_seconds(in);
  }
  if (!skip(in, "Zz") && (in.peek() == '+' || in.peek() == '-')) {
    const bool has_colon = marked.find(':', in.tellg()) != std::string::npos;
    date::fields<std::chrono::seconds> unused;
    date::from_stream(in, has_colon ? "%Ez" : "%z", unused, static_cast<std::string*>(nullptr),
                      &zone);
  }
  const bool whole = in.good() && static_cast<std::size_t>(in.tellg()) + 1 == marked.size();
  // A year of two digits would be taken for one in the first century.
  if (!whole || marked.find('-') != 4 || !clock.tod.in_conventional_range() ||
      abs(zone) >= date::days(1)) {
    throw InputError(
        fmt::format("{}: {} is not a time such as 2026-03-01T21:30:00Z", name, excerpt(text)));
  }
  return static_cast<double>((day + clock.tod.to_duration() - zone).time_since_epoch().count()) +
         seconds;
}

std::string format_time(double seconds) {
  const std::chrono::milliseconds since_1970(std::llround(seconds * 1000));
  return date::format(std::locale::classic(), "%FT%TZ",
                      date::sys_time<std::chrono::milliseconds>(since_1970));
}

}  // namespace starsieve
