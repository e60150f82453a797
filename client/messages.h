// The worker's messages outside a console.
#pragma once

#include <cstdio>
#include <string_view>

#include "tools/common/console.h"

namespace starsieve {

inline constexpr std::string_view kWorkerName = "starsieve";

inline void say(std::string_view message, std::FILE* stream = stderr) {
  print_message(kWorkerName, message, stream);
}

}  // namespace starsieve
