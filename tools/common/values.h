// Numbers as a command line spells them. `name` says in a message what was being read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "recordings/split_options.h"

namespace starsieve {

double read_number(std::string_view name, std::string_view text);

// "1420405751", "1.42e9", "1420.4M" or "2.4 MHz".
double read_hertz(std::string_view name, std::string_view text);

// As read_time does, or "now".
double read_time_or_now(std::string_view name, std::string_view text);

// "LOW:HIGH".
Band read_band(std::string_view name, std::string_view text);

struct Property {
  std::string key;
  std::string value;  // empty after a bare key
};

// "KEY=VALUE,KEY,...".
std::vector<Property> read_properties(std::string_view text);

}  // namespace starsieve
