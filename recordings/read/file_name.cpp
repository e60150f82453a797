#include "recordings/read/file_name.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <ctime>
#include <regex>
#include <utility>

#include "formats/iso_time.h"
#include "formats/paths.h"
#include "formats/text.h"

namespace starsieve {
namespace {

// The groups of a match that hold the year, month, day, hour, minute and second.
using TimeGroups = std::array<int, 6>;

void read_named_time(const std::smatch& match, const TimeGroups& groups, NameFacts& facts) {
  const auto at = [&](std::size_t i) { return std::stoi(match[groups[i]]); };
  facts.time = from_calendar(at(0), at(1), at(2), at(3), at(4), at(5));
  if (!facts.time || !facts.local_time) return;
  std::tm local{};
  local.tm_year = at(0) - 1900, local.tm_mon = at(1) - 1, local.tm_mday = at(2);
  local.tm_hour = at(3), local.tm_min = at(4), local.tm_sec = at(5);
  local.tm_isdst = -1;
  facts.time = static_cast<double>(std::mktime(&local));
}

// As an exponent, the prefix costs no second rounding.
std::optional<double> named_hertz(const std::string& digits, const std::string& prefix = "") {
  return parse_number(fmt::format("{}e{}", digits, prefix.empty() ? 0 : prefix == "M" ? 6 : 3));
}

void read_receiver_name(const std::string& name, NameFacts& facts) {
  const std::string day = R"((\d{4})(\d\d)(\d\d))";
  const std::string clock = R"((\d\d)(\d\d)(\d\d))";
  const std::string hertz = R"((\d+(?:\.\d+)?)([kKM]?)Hz)";
  constexpr TimeGroups kTimeFirst = {1, 2, 3, 4, 5, 6};
  std::smatch match;
  const auto fits = [&](const std::string& pattern) {
    return std::regex_search(name, match, std::regex(pattern));
  };
  if (fits("gqrx_" + day + "_" + clock + R"(_(\d+)_(\d+)_fc)")) {
    read_named_time(match, kTimeFirst, facts);
    facts.frequency = named_hertz(match[7]);
    facts.sample_rate = named_hertz(match[8]);
    if (!facts.type) facts.type = sample_type_named("cf32");
  } else if (fits("_" + day + "_" + clock + "(Z?)_" + hertz)) {  // SDR#, HDSDR and SDRuno
    facts.local_time = match[7].length() == 0;
    read_named_time(match, kTimeFirst, facts);
    facts.frequency = named_hertz(match[8], match[9]);
    facts.is_audio = match.suffix().str().starts_with("_AF.");
  } else if (fits(day + "T" + clock + R"(Z_(\d+)_.*iq)")) {  // KiwiSDR
    read_named_time(match, kTimeFirst, facts);
    facts.frequency = named_hertz(match[7]);
  } else if (fits("(?:baseband|audio)_" + hertz +
                  R"(_(\d\d)-(\d\d)-(\d\d)_(\d\d)-(\d\d)-(\d{4}))")) {
    facts.local_time = true;  // SDR++
    facts.is_audio = match.str().starts_with("audio");
    read_named_time(match, {8, 7, 6, 3, 4, 5}, facts);
    facts.frequency = named_hertz(match[1], match[2]);
  }
}

}  // namespace

std::optional<SampleType> raw_type_named(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kOtherNames = {
      {{"cfile", "cf32"},
       {"fc32", "cf32"},
       {"cs16", "ci16"},
       {"sc16", "ci16"},
       {"cs8", "ci8"},
       {"sc8", "ci8"}}};
  for (const auto& [other, usual] : kOtherNames) {
    if (name == other) name = usual;
  }
  return sample_type_named(name);
}

NameFacts read_file_name(const std::filesystem::path& path) {
  constexpr std::size_t kLongestName = 1024;  // above any system's; std::regex recurses
  NameFacts facts;
  facts.stem = path == "-" ? "stdin" : path.stem().string();
  if (facts.stem.ends_with(".sigmf")) facts.stem = path.stem().stem().string();
  facts.type = raw_type_named(extension_of(path));
  read_receiver_name(path.filename().string().substr(0, kLongestName), facts);
  return facts;
}

}  // namespace starsieve
