// The choice of instruction set.
#pragma once

#include <string>
#include <vector>

namespace starsieve {

// Those that this program holds and this host can run, best first.
std::vector<std::string> simd_targets();

// Makes the whole process use one of them, named in any case. Throws InputError for any other name.
void use_simd_target(const std::string& name);

std::string simd_target_in_use();

}  // namespace starsieve
