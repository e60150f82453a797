#include "tools/common/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "engine/base/workunit_header.h"
#include "formats/iso_time.h"
#include "formats/text.h"

namespace starsieve {

double read_number(std::string_view name, std::string_view text) {
  const std::optional<double> value = parse_number(text);
  if (value && std::isfinite(*value)) return *value;
  throw InputError(fmt::format("{}: {} is not a number", name, excerpt(text)));
}

double read_hertz(std::string_view name, std::string_view text) {
  std::string_view digits = trim(text);
  if (digits.ends_with("Hz")) digits.remove_suffix(2);
  const char prefix = digits.empty() ? ' ' : digits.back();
  const int exponent = prefix == 'k' ? 3 : prefix == 'M' ? 6 : prefix == 'G' ? 9 : 0;
  // As an exponent, the prefix costs no second rounding.
  const std::optional<double> value =
      exponent == 0
          ? parse_number(digits)
          : parse_number(fmt::format("{}e{}", trim(digits.substr(0, digits.size() - 1)), exponent));
  if (value && std::isfinite(*value)) return *value;
  throw InputError(fmt::format("{}: {} is not a frequency such as 48000, 2.4e6 or 1420.4M", name,
                               excerpt(text)));
}

double read_time_or_now(std::string_view name, std::string_view text) {
  const std::chrono::duration<double> now = std::chrono::system_clock::now().time_since_epoch();
  return text == "now" ? now.count() : read_time(name, text);
}

Band read_band(std::string_view name, std::string_view text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) {
    throw InputError(fmt::format("{}: {} is not LOW:HIGH", name, excerpt(text)));
  }
  const Band band{read_hertz(name, text.substr(0, colon)),
                  read_hertz(name, text.substr(colon + 1))};
  if (band.low > band.high) throw InputError(fmt::format("{}: LOW is above HIGH", name));
  return band;
}

std::vector<Property> read_properties(std::string_view text) {
  std::vector<Property> properties;
  for (std::size_t start = 0; start <= text.size();) {
    const std::string_view item = text.substr(start, text.find(',', start) - start);
    const std::size_t equals = item.find('=');
    const std::string_view value = equals == std::string_view::npos ? "" : item.substr(equals + 1);
    properties.push_back({std::string(trim(item.substr(0, equals))), std::string(trim(value))});
    start += item.size() + 1;
  }
  return properties;
}

}  // namespace starsieve
