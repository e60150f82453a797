// Just enough of the tar format to find the files in a SigMF archive.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "recordings/byte_source.h"

namespace starsieve {

struct TarMember {
  std::string name;
  std::uint64_t size = 0;
};

bool looks_like_tar(ByteSource& source);

// From the start of the archive or the end of a member's bytes, moves to the next file's bytes.
std::optional<TarMember> next_tar_member(ByteSource& source);

}  // namespace starsieve
