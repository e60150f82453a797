// What the programs ask of paths.
#pragma once

#include <filesystem>
#include <string>

namespace starsieve {

// In lower case, without its dot.
std::string extension_of(const std::filesystem::path& path);

// False if that cannot be told.
bool is_folder(const std::filesystem::path& path);

// With its parents, unless it is there. Throws OutputError.
void make_folder(const std::filesystem::path& folder);

}  // namespace starsieve
