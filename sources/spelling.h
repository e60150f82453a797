// How values are spelled in the outputs. Text from a file must never become markup or a formula.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace starsieve::sources {

// A JSON string that is also safe inside an HTML <script> element.
std::string inert_json_string(std::string_view text);

// In quotes, with an apostrophe before anything that a spreadsheet would take for a formula.
std::string csv_string(std::string_view text);

std::string base64(std::span<const std::uint8_t> bytes);

}  // namespace starsieve::sources
