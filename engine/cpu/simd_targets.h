// The choice of instruction set.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace starsieve {

// Those that this program holds and this host can run, best first.
std::vector<std::string> simd_targets();

// Its place among them, if it names one in any case.
std::optional<std::size_t> find_simd_target(const std::string& name);

// Makes the whole process use one of them. Throws InputError for any other name.
void use_simd_target(const std::string& name);

std::string simd_target_in_use();

}  // namespace starsieve
