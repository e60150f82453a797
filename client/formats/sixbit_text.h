// The encoding "x-setiathome": six bits to a character from space to '_', in lines of 64.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace starsieve {

// All that stands between <data> and </data>.
std::string encode_sixbit(std::string_view bytes);

// Returns the `wanted` bytes and the rest of their last group, fewer if the text holds no more.
// Spaces that an editor trimmed from the ends of lines are put back, with a warning. Other damage
// is an InputError, whose line number counts from `first_line`.
std::string decode_sixbit(std::string_view text, std::size_t wanted, std::uint64_t first_line,
                          std::vector<std::string>& warnings);

}  // namespace starsieve
