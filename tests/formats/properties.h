// What has to hold for any bytes at all. The seeded tests and the fuzzers share it.
#pragma once

#include <string_view>

namespace starsieve {

// Each returns whether the reader accepted the bytes, and throws std::logic_error if a property
// is broken.
bool check_workunit_properties(std::string_view bytes);
bool check_result_properties(std::string_view bytes);

}  // namespace starsieve
