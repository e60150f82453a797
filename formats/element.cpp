#include "formats/element.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <utility>

#include "engine/base/signal.h"
#include "formats/markup_reader.h"
#include "formats/size_limits.h"
#include "formats/text.h"

namespace starsieve {
namespace {

constexpr std::size_t kLongestLine = 250;  // existing tools read 255 characters at a time

// Appends what the entity at the start of `text` stands for, and returns its length, or else 0.
std::size_t append_entity(std::string& plain, std::string_view text) {
  constexpr std::array<std::pair<std::string_view, char>, 5> kNamed = {
      {{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&quot;", '"'}, {"&apos;", '\''}}};
  for (const auto& [entity, character] : kNamed) {
    if (!text.starts_with(entity)) continue;
    plain += character;
    return entity.size();
  }
  if (!text.starts_with("&#")) return 0;
  const bool hex = text.starts_with("&#x");
  const char* const end = text.data() + text.size();
  std::uint32_t code = 0;
  const auto [stop, error] = std::from_chars(text.data() + (hex ? 3 : 2), end, code, hex ? 16 : 10);
  if (error != std::errc{} || stop == end || *stop != ';') return 0;
  append_printable(plain, code <= ' ' && is_space(static_cast<char>(code)) ? ' ' : code);
  return stop - text.data() + 1;
}

std::string unescape(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const std::size_t length = text[0] == '&' ? append_entity(plain, text) : 0;
    if (length == 0) plain += text[0];
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return plain;
}

std::string tidy(std::string_view text) {
  std::string collapsed;
  for (const char c : trim(text)) {
    if (!is_space(c) || collapsed.back() != ' ') collapsed += is_space(c) ? ' ' : c;
  }
  return printable(collapsed);
}

// Tools that read a result line by line would take such an element of its header for the real one.
bool belongs_to_a_result(std::string_view name) {
  if (name.starts_with("best_")) name.remove_prefix(5);
  return name == "result" || name == "workunit_header" || name == "setiathome_version" ||
         std::any_of(kAllKinds.begin(), kAllKinds.end(),
                     [&](Kind kind) { return name == name_of(kind); });
}

bool is_encoding_name(std::string_view text) {
  return text.size() <= 32 &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}

Element read_subtree(MarkupReader& reader, const Tag& opening, std::uint64_t start, int depth) {
  if (depth > limits::kDepth) {
    reader.fail(fmt::format("garbled: elements are nested more than {} deep", limits::kDepth));
  }
  if (reader.position() - start > limits::kHeaderBytes) {
    reader.fail(fmt::format("the header is past the limit of {} MiB", limits::kHeaderBytes >> 20));
  }
  Element element;
  element.name = opening.name;
  const std::string_view encoding = opening.attribute("encoding").value_or("");
  if (is_encoding_name(encoding)) element.encoding = encoding;
  if (opening.type == Tag::Type::empty) return element;

  for (bool is_leaf = true;; is_leaf = false) {
    const Tag tag = reader.next();
    if (tag.text_before.find('\0') != std::string_view::npos) {
      reader.fail(fmt::format("garbled: binary data inside <{}>", element.name));
    }
    if (tag.closes(element.name)) {
      if (is_leaf) element.text = tidy(unescape(tag.text_before));
      return element;
    }
    if (tag.type == Tag::Type::opening || tag.type == Tag::Type::empty) {
      Element child = read_subtree(reader, tag, start, depth + 1);
      if (!belongs_to_a_result(child.name)) element.children.push_back(std::move(child));
    } else if (!tag.name.ends_with("_corr_coeff")) {  // SETI@home closes these even when absent
      reader.fail_inside(element.name, tag);
    }
  }
}

std::string_view escape(const char& c) {
  return c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : std::string_view(&c, 1);
}

// Breaks lines at spaces. A word too long for a line is broken by a comment, which changes nothing.
std::string wrap(std::string_view text, const std::string& indent) {
  constexpr std::size_t kComfortable = 60;
  constexpr std::size_t kForced = 180;
  std::string lines = indent;
  std::size_t width = 0;
  for (const char& c : text) {
    const bool at_space = c == ' ' && width >= kComfortable;
    const bool inside_character = (c & 0xC0) == 0x80;
    if (at_space || (width >= kForced && !inside_character)) {
      lines += at_space ? '\n' + indent : "<!--\n" + indent + "-->";
      width = 0;
    }
    if (at_space) continue;
    lines += escape(c);
    width += escape(c).size();
  }
  return lines;
}

void append_element(std::string& xml, const Element& element, const std::string& indent) {
  if (!element.children.empty()) {
    xml += fmt::format("{}<{}>\n", indent, element.name);
    for (const Element& child : element.children) append_element(xml, child, indent + "  ");
    xml += fmt::format("{}</{}>\n", indent, element.name);
    return;
  }
  const std::string text = tidy(element.text);
  std::string body;
  for (const char& c : text) body += escape(c);
  const bool fits = indent.size() + 2 * element.name.size() + body.size() + 5 <= kLongestLine;
  if (!fits || !element.encoding.empty()) body = '\n' + wrap(text, indent + "  ") + '\n' + indent;
  const std::string attributes =
      element.encoding.empty()
          ? ""
          : fmt::format(" length={} encoding=\"{}\"", body.size(), element.encoding);
  xml += fmt::format("{0}<{1}{2}>{3}</{1}>\n", indent, element.name, attributes, body);
}

std::pair<std::string_view, std::string_view> split_path(std::string_view path) {
  const std::size_t slash = path.find('/');
  return {path.substr(0, slash), slash == std::string_view::npos ? "" : path.substr(slash + 1)};
}

}  // namespace

const Element* Element::find(std::string_view path) const {
  if (path.empty()) return this;
  const auto [first, rest] = split_path(path);
  for (const Element& child : children) {
    if (child.name == first) return child.find(rest);
  }
  return nullptr;
}

Element& Element::make(std::string_view path) {
  if (path.empty()) return *this;
  const auto [first, rest] = split_path(path);
  for (Element& child : children) {
    if (child.name == first) return child.make(rest);
  }
  children.emplace_back().name = first;
  return children.back().make(rest);
}

Element read_element(MarkupReader& reader, const Tag& opening) {
  return read_subtree(reader, opening, reader.position(), 1);
}

std::string to_xml(const Element& element) {
  std::string xml;
  append_element(xml, element, "");
  return xml;
}

}  // namespace starsieve
