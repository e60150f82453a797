// How values are spelled in the outputs. Text from a file must never become markup or a formula.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace starsieve::report {

// In quotes. It is also safe inside an HTML <script> element.
std::string json_string(std::string_view text);

// In quotes, with an apostrophe before anything that a spreadsheet would take for a formula.
std::string csv_string(std::string_view text);

// ISO 8601 to the millisecond, such as 2023-02-25T18:00:00.000Z.
std::string utc_of(double julian_day);

std::string base64(std::span<const std::uint8_t> bytes);

}  // namespace starsieve::report
