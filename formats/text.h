// Numbers and text as the files spell them, whatever the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace starsieve {

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

std::string_view trim(std::string_view text);

// Any C spelling in base 10, NaN and infinity included, with white space around it.
std::optional<double> parse_number(std::string_view text);

// The shortest digits that read back as `value`, without an exponent.
std::string plain_number(double value);

// Valid UTF-8 with no control characters, and so safe on a terminal. Other bytes above 127 are
// taken for Latin-1, and a control character becomes '?'.
std::string printable(std::string_view text);
void append_printable(std::string& text, char32_t code);

// For a message: printable, cut short, and in quotes.
std::string excerpt(std::string_view text);

// Printable, and in quotes.
std::string json_string(std::string_view text);

}  // namespace starsieve
