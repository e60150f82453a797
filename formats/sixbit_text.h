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

struct SixbitText {
  std::string_view text;
  std::uint64_t first_line = 1;  // in the file, for messages
  double length = 0;             // as <data> declares it; wrong after a change of line ends
};

// Returns the `wanted` bytes and the rest of their last group, fewer if the text holds no more.
// Spaces that an editor trimmed from the ends of lines are put back, with a warning. Other damage
// is an InputError.
std::string decode_sixbit(const SixbitText& data, std::size_t wanted,
                          std::vector<std::string>& warnings);

}  // namespace starsieve
