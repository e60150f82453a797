// Writes a result as a stream: memory does not grow with the number of signals.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "engine/base/search_state.h"
#include "engine/base/signal.h"
#include "formats/output_file.h"

namespace starsieve {

// Throws OutputError. Nothing changes at `path` unless finish() succeeds.
class ResultWriter {
 public:
  ResultWriter(const std::filesystem::path& path, std::string_view header_xml);

  void add(const Signal& reported);
  // Writes the best signals, unless the search overflowed, and commits the file.
  void finish(const SearchState& state);

 private:
  OutputFile file_;
  std::string text_;
};

// Appends one signal's element. Throws std::logic_error for a NaN or an infinity.
void append_signal(std::string& text, const Signal& signal, bool best);

}  // namespace starsieve
