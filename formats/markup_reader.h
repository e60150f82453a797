// Cuts SETI@home's markup into tags. It only looks like XML, whose parsers refuse it: attributes
// are unquoted, and samples stand unescaped between two tags.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/input_file.h"

namespace starsieve {

// Its views last until the reader is next used.
struct Tag {
  enum class Type : std::uint8_t { opening, closing, empty, end_of_file };

  Type type = Type::end_of_file;
  std::string_view name;
  std::string_view attributes;
  std::string_view text_before;  // since the last tag, less comments, still escaped

  bool opens(std::string_view wanted) const { return type == Type::opening && name == wanted; }
  bool closes(std::string_view wanted) const { return type == Type::closing && name == wanted; }
  std::optional<std::string_view> attribute(std::string_view wanted) const;
};

class MarkupReader {
 public:
  explicit MarkupReader(InputFile file);

  // Reads the first tag, and says what the file is if that is not <root>.
  void open_root(std::string_view root);
  // Skips comments and declarations.
  Tag next();

  // Raw bytes, fewer only at the end of the file.
  std::string_view take(std::size_t count);
  // Raw bytes up to `marker`, which is left unread; none if the file ends first.
  std::optional<std::string_view> take_until(std::string_view marker, std::size_t limit);
  // Reads what follows the root, since gzip's checksum comes last. A second root is refused.
  void finish(std::string_view root);

  std::uint64_t position() const { return discarded_ + cursor_; }
  std::uint64_t line() const;
  // Throw InputError.
  [[noreturn]] void fail(std::string_view why) const;
  [[noreturn]] void fail_inside(std::string_view element, const Tag& unexpected) const;

 private:
  std::string_view rest() const { return {buffer_.data() + cursor_, buffer_.size() - cursor_}; }
  bool fetch();
  std::string_view peek(std::size_t count);
  bool skip_non_element();

  InputFile file_;
  std::string buffer_;
  std::size_t cursor_ = 0;
  std::uint64_t discarded_ = 0;
  std::uint64_t discarded_lines_ = 0;
  bool ended_ = false;
  std::string text_;
};

}  // namespace starsieve
