// Picks a workunit's canonical result, and judges the others by it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "validator/comparison.h"

namespace starsieve {

enum class Standing : std::uint8_t { valid, invalid, inconclusive };

struct QuorumMember {
  std::string path;  // printable
  Standing standing = Standing::inconclusive;
  std::optional<Comparison> comparison;  // with the canonical result
  std::string refusal;                   // why it could not be compared, if so
};

struct Quorum {
  std::optional<std::size_t> canonical;
  std::vector<QuorumMember> members;
};

// What a server asks of each result as it arrives: load_result, and an accepted version.
LoadedResult load_for_server(const std::string& path, Rules rules);

// `paths` are in order of arrival. A garbled result is invalid, but one that cannot be opened is
// not its host's fault: that throws UnreadableFile.
Quorum decide_quorum(const std::vector<std::string>& paths, Rules rules);

}  // namespace starsieve
