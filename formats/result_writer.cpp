#include "formats/result_writer.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "formats/signal_fields.h"

namespace starsieve {
namespace {

void append_field(std::string& text, std::string_view name, double value) {
  if (!std::isfinite(value)) {
    throw std::logic_error(fmt::format("a signal's {} is {}", name, value));
  }
  constexpr int kDigits = 14;
  std::array<char, 32> digits{'0'};
  char* const end = value == 0 ? digits.data() + 1  // also for -0
                               : std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                               std::chars_format::general, kDigits)
                                     .ptr;
  text.append("  <").append(name).append(">").append(digits.data(), end);
  text.append("</").append(name).append(">\n");
}

void append_pot(std::string& text, const std::vector<std::uint8_t>& pot) {
  constexpr std::size_t kFullLine = 74;
  std::string body;
  std::size_t line_start = 0;
  for (const std::uint8_t value : pot) {
    if (!body.empty()) body += ',';
    if (body.empty() || body.size() - line_start > kFullLine) {
      line_start = body.size();
      body += "\n    ";
    }
    body += std::to_string(value);
  }
  body += "\n  ";
  text += fmt::format("  <pot length={} encoding=\"x-csv\">{}</pot>\n", body.size(), body);
}

}  // namespace

void append_signal(std::string& text, const Signal& signal, bool best) {
  text.append(best ? "<best_" : "<").append(name_of(signal.kind)).append(">\n");
  for (const SignalField& field : signal_fields(signal.kind)) {
    append_field(text, field.name, field.of(signal));
  }
  if (!signal.pot.empty()) append_pot(text, signal.pot);
  text.append(best ? "</best_" : "</").append(name_of(signal.kind)).append(">\n");
}

ResultWriter::ResultWriter(const std::filesystem::path& path, std::string_view header_xml)
    : file_(path) {
  file_.write("<result>\n");
  file_.write(header_xml);
}

void ResultWriter::add(const Signal& reported) {
  text_.clear();
  append_signal(text_, reported, false);
  file_.write(text_);
}

void ResultWriter::finish(const SearchState& state) {
  text_.clear();
  for (const Kind kind : kAllKinds) {
    if (state.overflowed) break;
    if (const auto& best = state.best[kind]) {
      append_signal(text_, best->signal, true);
    } else if (kind == Kind::gaussian) {
      Signal blank;
      blank.kind = kind;
      append_signal(text_, blank, true);
    }
  }
  // The version of the search, which servers check; not that of this program.
  text_ += "<setiathome_version>8.00</setiathome_version>\n</result>\n";
  file_.write(text_);
  file_.commit();
}

}  // namespace starsieve
