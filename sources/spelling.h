// How values are spelled in the outputs. Text from a file must never become markup or a formula.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/signal.h"

namespace starsieve::sources {

// A JSON string that is also safe inside an HTML <script> element.
std::string inert_json_string(std::string_view text);

// In quotes, with an apostrophe before anything that a spreadsheet would take for a formula.
std::string csv_string(std::string_view text);

std::string base64(std::span<const std::uint8_t> bytes);

template <typename Items, typename Spell>
std::string json_list(const Items& items, Spell spell, const char* separator = ",\n") {
  std::string list = "[";
  for (const auto& item : items) list.append(list.size() > 1 ? separator : "") += spell(item);
  return list + "]";
}

// A page that embed.awk has joined, with `json` in the place that it keeps for its data.
std::string page_with(std::string_view page, std::string_view json);

// "1 source", "2 sources".
std::string counted(std::size_t count, std::string_view noun);

std::string_view words_for(BlankCause cause);

}  // namespace starsieve::sources
