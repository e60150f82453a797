// Options whose text is read by Starsieve's own functions, so that it is spelt alike everywhere.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "formats/overrides.h"
#include "formats/text.h"
#include "formats/workunit_writer.h"
#include "tools/common/values.h"

namespace starsieve {

// An option whose text goes through read(flag, text).
template <typename Value, typename Read>
CLI::Option* add_read(CLI::App& app, const std::string& names, Value& value, Read read,
                      const std::string& type, const std::string& help) {
  const auto store = [&value, read, flag = names.substr(0, names.find(','))](
                         const std::string& text) { value = read(flag, text); };
  return app.add_option_function<std::string>(names, store, help)->type_name(type);
}

inline auto number_within(double low, double high) {
  return [=](const std::string& name, std::string_view text) {
    const double value = read_number(name, text);
    if (value >= low && value <= high) return value;
    throw InputError(name + " has to be from " + plain_number(low) + " to " + plain_number(high));
  };
}

template <typename Value>
auto either(const char* first_name, Value first, const char* second_name, Value second) {
  return [=](const std::string& name, std::string_view text) {
    if (text == first_name) return first;
    if (text == second_name) return second;
    throw InputError(name + " has to be " + first_name + " or " + second_name);
  };
}

inline void add_list(CLI::App& app, const std::string& name, std::vector<std::string>& values,
                     const std::string& type, const std::string& help) {
  app.add_option(name, values, help + "; may be repeated")
      ->type_name(type)
      ->allow_extra_args(false);
}

inline void add_overrides(CLI::App& app, Overrides& overrides) {
  add_list(app, "--set", overrides, "FIELD=VALUE", "Change an analysis setting");
}

template <typename Bits>
void add_storage(CLI::App& app, Bits& bits, const std::string& usual_bits, DataEncoding& encoding) {
  app.add_option("--bits", bits, "Bits in a complex sample (default: " + usual_bits + ")")
      ->check(CLI::IsMember({2, 4, 8, 16}));
  add_read(app, "--encoding", encoding,
           either("text", DataEncoding::text, "binary", DataEncoding::binary), "text|binary",
           encoding == DataEncoding::text ? "Default: text" : "Default: binary");
}

}  // namespace starsieve
