// Reads a result as a stream: ours or SETI@home's, back to version 6, plain or gzipped.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/signal.h"
#include "engine/base/workunit_header.h"

namespace starsieve {

struct ResultInfo {
  bool has_header = false;
  WorkunitHeader header;  // unchecked: what is missing is 0, even the sample rate
  std::string header_xml;

  // The rest is known only at the end.
  PerKind<std::uint64_t> reported{};
  std::optional<double> version;
  bool overflowed = false;  // it holds max_signals signals and no best one
  // It has the <best_gaussian> of zeros that stands for none, which is not passed on as a signal.
  bool blank_best_gaussian = false;
};

struct ResultVisitor {
  std::function<void(const ResultInfo&)> on_header{};  // optional; once, before any signal
  std::function<void(const Signal&, bool best)> on_signal{};
};

// `strict` refuses a NaN, an infinity, a missing field, and a result that breaks off short of
// max_signals. `lax` lets those pass as the SETI@home server did, with 0 for a missing field.
enum class Strictness : std::uint8_t { strict, lax };

// Throws InputError, whose message starts with the path, perhaps after some signals were passed on.
ResultInfo read_result(const std::filesystem::path& path, const ResultVisitor& visitor,
                       Strictness strictness = Strictness::strict);

// The same from a file's contents.
ResultInfo parse_result(std::string_view bytes, const ResultVisitor& visitor,
                        Strictness strictness = Strictness::strict);

}  // namespace starsieve
