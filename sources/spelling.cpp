#include "tools/report/spelling.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "client/formats/text.h"
#include "tools/report/recording.h"

namespace starsieve::report {

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : printable(text)) {
    if (c == '"' || c == '\\') quoted += '\\';
    if (c == '<') {
      quoted += "\\u003c";
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

std::string csv_string(std::string_view text) {
  std::string quoted = "\"";
  bool starts_cell = true;
  for (const char c : printable(text)) {
    if (starts_cell && (c == '=' || c == '+' || c == '-' || c == '@')) quoted += '\'';
    if (c == '"') quoted += '"';
    quoted += c;
    // Where the comma is the decimal mark, spreadsheets cut at semicolons and miss the quotes.
    starts_cell = c == ';' || (starts_cell && (c == ' ' || c == '"'));
  }
  return quoted + '"';
}

std::string utc_of(double julian_day) {
  namespace chrono = std::chrono;
  constexpr double kUnixEpoch = 2440587.5;
  const chrono::sys_time<chrono::milliseconds> moment{
      chrono::milliseconds(std::llround((julian_day - kUnixEpoch) * kSecondsPerDay * 1000))};
  const auto midnight = chrono::floor<chrono::days>(moment);
  const chrono::year_month_day date(midnight);
  const chrono::hh_mm_ss clock(moment - midnight);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count(),
                     clock.subseconds().count());
}

std::string base64(std::span<const std::uint8_t> bytes) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(bytes.size() - at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < count; ++i) bits |= bytes[at + i] << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= count ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

}  // namespace starsieve::report
