// The flags of SETI@home's own workers, which live on in benchmark scripts and app_config.xml.
#pragma once

#include <string>
#include <vector>

namespace starsieve {

// Replaces each old flag with today's, or with nothing where it has no meaning here. Throws
// UsageError for one that lacks its number.
std::vector<std::string> translate_old_flags(const std::vector<std::string>& arguments);

}  // namespace starsieve
