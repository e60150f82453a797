// Formats that Starsieve does not read. As raw samples they would give garbage.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "recordings/read/byte_source.h"

namespace starsieve {

// Its name, if the first bytes or the extension show one.
std::optional<std::string_view> foreign_format(const std::filesystem::path& path,
                                               ByteSource& source);

// VDIF has no mark, and quiet samples could pass for it, so ask only when all else has failed.
bool looks_like_vdif(ByteSource& source);

}  // namespace starsieve
