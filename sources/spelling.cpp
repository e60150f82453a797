#include "sources/spelling.h"

#include <algorithm>

#include "formats/text.h"

namespace starsieve::sources {

std::string inert_json_string(std::string_view text) {
  std::string inert;
  for (const char c : json_string(text)) inert += c == '<' ? "\\u003c" : std::string(1, c);
  return inert;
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

std::string page_with(std::string_view page, std::string_view json) {
  constexpr std::string_view kMark = "@DATA@";
  return std::string(page).replace(page.find(kMark), kMark.size(), json);
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

std::string_view words_for(BlankCause cause) {
  switch (cause) {
    case BlankCause::tone:
      return "a loud tone";
    case BlankCause::burst:
      return "a broadband burst";
    case BlankCause::empty:
      return "no noise";
    case BlankCause::crowded:
      return "too many tones";
  }
  return "unknown";
}

}  // namespace starsieve::sources
