#include "client/old_flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "formats/text.h"
#include "tools/common/exit_status.h"

namespace starsieve {
namespace {

struct OldFlag {
  std::string_view name;
  std::size_t shortest;  // how many of its letters have to be given
  std::string_view today{};
  bool takes_number = false;
  int counts_from = 0;
};

constexpr std::array kOldFlags = {
    OldFlag{"version", 4, "--version"},
    OldFlag{"help", 4, "--help"},
    OldFlag{"device", 3, "--device", true},
    OldFlag{"usecudadev", 3, "--device", true, 1},
    OldFlag{"nthreads", 3, "--threads", true},
    OldFlag{"nocuda", 3, "--backend=cpu"},
    OldFlag{"logperf", 3, "--stats"},
    OldFlag{"v", 1, "", true},
    OldFlag{"pfb", 3, "", true},
    OldFlag{"pfp", 3, "", true},
    OldFlag{"verbose", 4},
    OldFlag{"standalone", 2},
    OldFlag{"nographics", 3},
    OldFlag{"notranspose", 3},
    OldFlag{"default_functions", 3},
    OldFlag{"poll", 3},
    OldFlag{"belownormal", 3},
    OldFlag{"normal", 3},
    OldFlag{"abovenormal", 3},
    OldFlag{"high", 3},
};

// The old workers took any number of dashes, and the start of a name.
const OldFlag* find_old_flag(std::string_view argument) {
  const std::size_t dashes = argument.find_first_not_of('-');
  if (dashes == 0 || dashes == std::string_view::npos) return nullptr;
  const std::string_view word = argument.substr(dashes);
  const auto* found = std::find_if(kOldFlags.begin(), kOldFlags.end(), [&](const OldFlag& flag) {
    return word.size() >= flag.shortest && flag.name.starts_with(word);
  });
  return found == kOldFlags.end() ? nullptr : found;
}

}  // namespace

std::vector<std::string> translate_old_flags(const std::vector<std::string>& arguments) {
  std::vector<std::string> translated;
  auto next = arguments.begin();
  while (next != arguments.end() && *next != "--") {
    const std::string& argument = *next++;
    const OldFlag* flag = find_old_flag(argument);
    if (flag == nullptr) {
      translated.push_back(argument);
    } else if (flag->name == "device" && next != arguments.end() && *next == "all") {
      translated.push_back("--device=" + *next++);
    } else if (flag->takes_number) {
      const auto number = next == arguments.end() ? std::nullopt : parse_number(*next++);
      if (!number) throw UsageError(argument + " takes a number");
      if (flag->today.empty()) continue;
      translated.push_back(fmt::format("{}={}", flag->today, *number - flag->counts_from));
    } else if (!flag->today.empty()) {
      translated.emplace_back(flag->today);
    }
  }
  translated.insert(translated.end(), next, arguments.end());
  return translated;
}

}  // namespace starsieve
