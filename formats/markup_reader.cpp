#include "formats/markup_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/base/workunit_header.h"
#include "formats/size_limits.h"
#include "formats/text.h"

namespace starsieve {
namespace {

constexpr std::size_t kLongestTag = 1024;

constexpr bool starts_name(char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; }

constexpr bool continues_name(char c) {
  return starts_name(c) || (c >= '0' && c <= '9') || c == '-' || c == '.' || c == ':';
}

// The length of the tag that `text` starts with, or 0 if its '<' is only stray text.
std::size_t parse_tag(std::string_view text, Tag& tag) {
  const bool closing = text.starts_with("</");
  const std::size_t first = closing ? 2 : 1;
  if (first >= text.size() || !starts_name(text[first])) return 0;
  std::size_t last = first;
  while (last < text.size() && continues_name(text[last])) ++last;
  std::size_t end = last;
  while (end < text.size() && text[end] != '>' && text[end] != '<') ++end;
  if (end == text.size() || text[end] != '>') return 0;

  const bool empty = !closing && text[end - 1] == '/';
  const std::string_view attributes = text.substr(last, end - last - (empty ? 1 : 0));
  if (!attributes.empty() && !is_space(attributes[0])) return 0;
  tag.type = closing ? Tag::Type::closing : empty ? Tag::Type::empty : Tag::Type::opening;
  tag.name = text.substr(first, last - first);
  tag.attributes = attributes;
  return end + 1;
}

}  // namespace

std::optional<std::string_view> Tag::attribute(std::string_view wanted) const {
  std::string_view rest = attributes;
  for (std::size_t equals = 0; (equals = rest.find('=')) != std::string_view::npos;) {
    const std::string_view key = trim(rest.substr(0, equals));
    rest = trim(rest.substr(equals + 1));
    const bool in_quotes = rest.starts_with('"') || rest.starts_with('\'');
    const std::string_view ends = in_quotes ? rest.substr(0, 1) : " \t\r\n";
    rest.remove_prefix(in_quotes ? 1 : 0);
    const std::string_view value = rest.substr(0, rest.find_first_of(ends));
    if (key == wanted) return value;
    rest.remove_prefix(std::min(value.size() + 1, rest.size()));
  }
  return std::nullopt;
}

MarkupReader::MarkupReader(InputFile file) : file_(std::move(file)) {}

void MarkupReader::open_root(std::string_view root) {
  if (peek(3) == "\xEF\xBB\xBF") take(3);
  if (peek(2) == "\xFF\xFE" || peek(2) == "\xFE\xFF") {
    throw InputError("the file is in UTF-16; save it as UTF-8 or ASCII");
  }
  const std::string start(trim(peek(kLongestTag)));
  if (start.empty() && rest().size() < kLongestTag) throw InputError("the file is empty");
  const bool may_be_markup = start.empty() || start[0] == '<' || start[0] == '#';
  const Tag first = may_be_markup ? next() : Tag{};
  if (first.opens(root)) return;
  if (first.opens("workunit") || first.opens("result")) {
    throw InputError(fmt::format("this is a {}, not a {}", first.name, root));
  }
  throw InputError(fmt::format("not a {0}: it starts with {1}, not <{0}>", root,
                               excerpt(start.substr(0, std::min(start.find('\n'), size_t{24})))));
}

Tag MarkupReader::next() {
  text_.clear();
  const std::uint64_t start = position();
  for (Tag tag;;) {
    if (position() - start > limits::kTextBytes) {
      fail(fmt::format("garbled: no tag within the limit of {} MiB", limits::kTextBytes >> 20));
    }
    const std::size_t bracket = std::min(rest().find('<'), rest().size());
    text_.append(buffer_, cursor_, bracket);
    cursor_ += bracket;
    tag.text_before = text_;
    if (rest().empty()) {
      if (!fetch()) return tag;
    } else if (const std::size_t length = parse_tag(peek(kLongestTag), tag); length > 0) {
      if (tag.name.size() > limits::kNameLength) fail("garbled: a tag " + excerpt(tag.name));
      cursor_ += length;
      return tag;
    } else if (!skip_non_element()) {
      text_ += take(1);
    }
  }
}

bool MarkupReader::skip_non_element() {
  const auto enclosed = [&](std::string_view opening, std::string_view closing) {
    if (peek(opening.size()) != opening) return std::optional<std::string>();
    take(opening.size());
    const auto inside = take_until(closing, limits::kTextBytes);
    if (!inside) fail(fmt::format("truncated or garbled: {} has no {}", opening, closing));
    std::optional<std::string> copy(*inside);
    take(closing.size());
    return copy;
  };
  if (const auto literal = enclosed("<![CDATA[", "]]>")) {
    for (const char c : *literal) text_ += c == '&' ? "&amp;" : std::string(1, c);
    return true;
  }
  return enclosed("<!--", "-->") || enclosed("<?", "?>") || enclosed("<!DOCTYPE", ">");
}

std::string_view MarkupReader::peek(std::size_t count) {
  while (rest().size() < count && fetch()) {
  }
  return rest().substr(0, count);
}

std::string_view MarkupReader::take(std::size_t count) {
  const std::string_view bytes = peek(count);
  cursor_ += bytes.size();
  return bytes;
}

std::optional<std::string_view> MarkupReader::take_until(std::string_view marker,
                                                         std::size_t limit) {
  std::size_t searched = 0;
  do {
    const std::size_t found = rest().find(marker, searched - std::min(searched, marker.size()));
    if (found != std::string_view::npos) return take(found);
    searched = rest().size();
  } while (searched <= limit && fetch());
  return std::nullopt;
}

void MarkupReader::finish(std::string_view root) {
  for (Tag tag = next(); tag.type != Tag::Type::end_of_file; tag = next()) {
    if (tag.opens(root)) fail(fmt::format("the file holds more than one {}", root));
  }
}

bool MarkupReader::fetch() {
  constexpr std::size_t kBlock = std::size_t{1} << 16;
  if (ended_) return false;  // a look ahead asks again at each tag near the end
  discarded_lines_ = line() - 1;
  discarded_ += cursor_;
  buffer_.erase(0, std::exchange(cursor_, 0));
  const std::size_t kept = buffer_.size();
  buffer_.resize(kept + kBlock);
  buffer_.resize(kept + file_.read({buffer_.data() + kept, kBlock}));
  ended_ = buffer_.size() == kept;
  return !ended_;
}

std::uint64_t MarkupReader::line() const {
  return 1 + discarded_lines_ + std::count(buffer_.data(), buffer_.data() + cursor_, '\n');
}

void MarkupReader::fail(std::string_view why) const {
  throw InputError(fmt::format("line {}: {}", line(), why));
}

void MarkupReader::fail_inside(std::string_view element, const Tag& unexpected) const {
  if (unexpected.type == Tag::Type::end_of_file) {
    fail(fmt::format("truncated: the file ends inside <{}>", element));
  }
  fail(fmt::format("garbled: <{}{}> inside <{}>", unexpected.type == Tag::Type::closing ? "/" : "",
                   unexpected.name, element));
}

}  // namespace starsieve
