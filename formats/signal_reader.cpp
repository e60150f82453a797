#include "formats/signal_reader.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdint>
#include <span>
#include <string>

#include "formats/element.h"
#include "formats/signal_fields.h"
#include "formats/text.h"

namespace starsieve {
namespace {

std::string_view read_leaf(MarkupReader& reader, std::string_view name) {
  const Tag tag = reader.next();
  if (!tag.closes(name)) reader.fail_inside(name, tag);
  return tag.text_before;
}

void read_value(MarkupReader& reader, const SignalField& field, Strictness strictness,
                Signal& signal) {
  const std::string_view text = read_leaf(reader, field.name);
  if (field.real == nullptr && field.whole == nullptr) return;
  const auto refuse = [&](std::string_view what) {
    reader.fail(fmt::format("a {}'s {} is {}, which is not {}", name_of(signal.kind), field.name,
                            excerpt(trim(text)), what));
  };
  const auto number = parse_number(text);
  if (!number) return refuse("a number");
  if (field.real != nullptr) {
    if (!std::isfinite(*number) && strictness == Strictness::strict) refuse("a finite number");
    signal.*field.real = *number;
  } else {
    if (*number != std::floor(*number) || std::abs(*number) > 0x1p53) refuse("a whole number");
    signal.*field.whole = static_cast<std::int64_t>(*number);
  }
}

void read_pot(MarkupReader& reader, Signal& signal) {
  constexpr int kNone = -1;
  int value = kNone;
  const auto flush = [&] {
    if (value != kNone) signal.pot.push_back(static_cast<std::uint8_t>(value));
    value = kNone;
  };
  signal.pot.clear();
  for (const char c : read_leaf(reader, "pot")) {
    if (c == ',' || is_space(c)) {
      flush();
      continue;
    }
    value = (value == kNone ? 0 : 10 * value) + (c - '0');
    if (c < '0' || c > '9' || value > 255) {
      reader.fail(
          fmt::format("a {}'s pot is not a list of numbers from 0 to 255", name_of(signal.kind)));
    }
  }
  flush();
}

// Fields nearly always come in order, so the search starts at the one expected.
std::size_t find_field(std::span<const SignalField> fields, std::string_view name,
                       std::size_t expected) {
  if (expected < fields.size() && fields[expected].name == name) return expected;
  std::size_t index = 0;
  while (index < fields.size() && fields[index].name != name) ++index;
  return index;
}

}  // namespace

Signal read_signal(MarkupReader& reader, std::string_view name, Kind kind, Strictness strictness) {
  const std::span<const SignalField> fields = signal_fields(kind);
  Signal signal;
  signal.kind = kind;
  std::uint32_t seen = 0;
  std::size_t expected = 0;
  for (Tag tag = reader.next(); !tag.closes(name); tag = reader.next()) {
    if (tag.type == Tag::Type::empty) continue;
    if (tag.type != Tag::Type::opening) reader.fail_inside(name, tag);
    const std::size_t index = find_field(fields, tag.name, expected);
    if (index < fields.size()) {
      if ((seen >> index & 1) != 0) {
        reader.fail(fmt::format("garbled: a second <{}> inside <{}>", tag.name, name));
      }
      read_value(reader, fields[index], strictness, signal);
      seen |= 1U << index;
      expected = index + 1;
    } else if (tag.name == "pot" && tag.attribute("encoding").value_or("x-csv") == "x-csv") {
      if (strictness == Strictness::strict) {
        read_pot(reader, signal);
      } else {
        read_leaf(reader, "pot");
      }
    } else {
      read_element(reader, tag);
    }
  }
  for (std::size_t index = 0; index < fields.size() && strictness == Strictness::strict; ++index) {
    const SignalField& field = fields[index];
    if ((seen >> index & 1) == 0 && (field.real != nullptr || field.whole != nullptr)) {
      reader.fail(fmt::format("a {}'s {} is missing", name, field.name));
    }
  }
  return signal;
}

}  // namespace starsieve
