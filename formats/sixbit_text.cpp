#include "formats/sixbit_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/workunit_header.h"
#include "formats/text.h"

namespace starsieve {
namespace {

constexpr std::size_t kLineWidth = 64;

// SETI@home's splitter left the last group out of its 4-bit workunits, and its workers decode the
// "</da" that follows in its place. Results agree only with these very samples.
constexpr std::string_view kStandInGroup = "</$!";  // "</da", modulo 64

constexpr std::size_t text_length(std::size_t characters) {
  return 1 + characters + (characters + kLineWidth - 1) / kLineWidth;
}

// Calls `visit` with each line and its offset in lines. What precedes the first line end counts
// only if there is something, and what follows the last only if it is more than indentation.
template <typename Visit>
void for_each_line(std::string_view text, Visit visit) {
  for (std::size_t number = 0; !text.empty(); ++number) {
    std::size_t end = 0;
    while (end < text.size() && text[end] != '\n' && text[end] != '\r') ++end;
    const std::string_view line = text.substr(0, end);
    const bool is_margin = (number == 0 && line.size() < kLineWidth) || end == text.size();
    if (!is_margin || !trim(line).empty()) visit(line, number);
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
  }
}

// What an editor may have done, told from all the lines together.
struct LineSurvey {
  std::size_t filled = 0;  // lines that are not empty
  std::size_t last_number = 0;
  std::size_t last_filled_number = 0;
  std::size_t indent = 0;
  bool keeps_trailing_spaces = false;
  bool lost_leading_spaces = false;
};

LineSurvey survey_lines(std::string_view text) {
  LineSurvey survey;
  std::size_t widest = 0;
  std::size_t least_leading = text.size();
  std::size_t leading_spaces = 0;
  std::size_t inner_spaces = 0;  // in a column that, like the first, begins a group of four
  for_each_line(text, [&](std::string_view line, std::size_t number) {
    survey.last_number = number;
    if (line.empty()) return;
    ++survey.filled;
    survey.last_filled_number = number;
    survey.keeps_trailing_spaces |= line.back() == ' ';
    widest = std::max(widest, line.size());
    least_leading = std::min({least_leading, line.find_first_not_of(" \t"), line.size()});
    leading_spaces += line[0] == ' ';
    for (std::size_t i = 4; i < line.size(); i += 4) inner_spaces += line[i] == ' ';
  });
  if (widest > kLineWidth && least_leading >= widest - kLineWidth) {
    survey.indent = widest - kLineWidth;
  }
  constexpr std::size_t kBeyondChance = 20;
  survey.lost_leading_spaces =
      leading_spaces == 0 && inner_spaces / (kLineWidth / 4 - 1) >= kBeyondChance;
  return survey;
}

void check_alphabet(std::string_view line, std::uint64_t number) {
  for (const char c : line) {
    if (c >= ' ' && c <= '_') continue;
    throw InputError(fmt::format("line {}: garbled data: byte 0x{:02X} is not of x-setiathome",
                                 number, static_cast<unsigned char>(c)));
  }
}

struct JoinedLines {
  std::string characters;
  std::size_t padded = 0;           // lines that had spaces added
  std::size_t restored = 0;         // lines that had spaces trimmed
  std::size_t spaces_for_last = 0;  // put back at the very end
};

JoinedLines join_lines(const SixbitText& data, const LineSurvey& survey, std::size_t needed) {
  // Where some line still ends in a space nothing was trimmed, and a short line has lost data.
  const bool may_be_trimmed = !survey.keeps_trailing_spaces;
  const bool empty_lines_are_data = may_be_trimmed && survey.filled * kLineWidth < needed;
  const std::size_t last = empty_lines_are_data ? survey.last_number : survey.last_filled_number;

  JoinedLines joined;
  for_each_line(data.text, [&](std::string_view line, std::size_t number) {
    if (joined.characters.size() >= needed || (line.empty() && !empty_lines_are_data)) return;
    line.remove_prefix(std::min(survey.indent, line.size()));
    if (line.size() > kLineWidth && trim(line.substr(kLineWidth)).empty()) {
      line = line.substr(0, kLineWidth);
      ++joined.padded;
    }
    check_alphabet(line, data.first_line + number);
    const std::size_t width = std::min(kLineWidth, needed - joined.characters.size());
    if (line.size() > kLineWidth || (line.size() < width && !may_be_trimmed && number != last)) {
      throw InputError(fmt::format("line {}: garbled data: {} characters, where a line has {}",
                                   data.first_line + number, line.size(), kLineWidth));
    }
    joined.spaces_for_last = may_be_trimmed ? width - std::min(line.size(), width) : 0;
    joined.characters.append(line.substr(0, width)).append(joined.spaces_for_last, ' ');
    joined.restored += joined.spaces_for_last > 0 ? 1 : 0;
  });
  return joined;
}

// After an editor, only the length as first written tells a last group of spaces from none.
void complete_last_group(JoinedLines& joined, double declared_length, std::size_t needed) {
  std::string& characters = joined.characters;
  if (characters.size() + 4 < needed) return;
  if (joined.spaces_for_last >= 4 && declared_length != text_length(needed)) {
    characters.resize(needed - 4);
    joined.restored -= joined.spaces_for_last == 4 ? 1 : 0;
  }
  if (joined.padded > 0 && declared_length == text_length(needed - 4))
    characters.resize(needed - 4);
  if (characters.size() + 4 == needed) characters += kStandInGroup;
}

std::string to_bytes(std::string_view characters) {
  std::string bytes;
  bytes.reserve(characters.size() * 3 / 4);
  unsigned pending = 0;
  int pending_bits = 0;
  for (const char c : characters) {
    pending |= static_cast<unsigned>(c - ' ') << pending_bits;
    pending_bits += 6;
    if (pending_bits < 8) continue;
    bytes += static_cast<char>(pending);
    pending >>= 8;
    pending_bits -= 8;
  }
  return bytes;
}

}  // namespace

std::string encode_sixbit(std::string_view bytes) {
  const std::size_t groups = (bytes.size() + 2) / 3;
  constexpr std::size_t kPerLine = kLineWidth / 4;
  std::string text(text_length(4 * groups), '\n');
  for (std::size_t group = 0; group < groups; ++group) {
    unsigned bits = 0;
    for (std::size_t i = 0; i < 3 && 3 * group + i < bytes.size(); ++i) {
      bits |= static_cast<unsigned>(static_cast<unsigned char>(bytes[3 * group + i])) << 8 * i;
    }
    char* const four = &text[1 + 4 * group + group / kPerLine];
    for (int i = 0; i < 4; ++i) four[i] = static_cast<char>(' ' + (bits >> 6 * i & 63));
  }
  return text;
}

std::string decode_sixbit(const SixbitText& data, std::size_t wanted,
                          std::vector<std::string>& warnings) {
  const LineSurvey survey = survey_lines(data.text);
  const std::size_t needed = (wanted + 2) / 3 * 4;
  JoinedLines joined = join_lines(data, survey, needed);
  complete_last_group(joined, data.length, needed);
  if (joined.padded > 0) {
    warnings.push_back(
        fmt::format("{} data lines were long; ignored their trailing spaces", joined.padded));
  }
  if (joined.restored > 0 && joined.characters.size() == needed) {
    if (survey.lost_leading_spaces) {
      throw InputError("garbled data: its lines have lost the spaces at their starts");
    }
    warnings.push_back(fmt::format(
        "{} data lines were short; restored their trailing spaces, which an editor trimmed",
        joined.restored));
  }
  return to_bytes(joined.characters);
}

}  // namespace starsieve
