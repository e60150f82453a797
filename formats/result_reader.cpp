#include "formats/result_reader.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "formats/header.h"
#include "formats/markup_reader.h"
#include "formats/naming_errors.h"
#include "formats/signal_reader.h"
#include "formats/size_limits.h"
#include "formats/text.h"

namespace starsieve {
namespace {

class ResultParser {
 public:
  ResultParser(InputFile file, const ResultVisitor& visitor, Strictness strictness)
      : reader_(std::move(file)), visitor_(visitor), strictness_(strictness) {}

  ResultInfo parse() && {
    reader_.open_root("result");
    Tag tag = reader_.next();
    for (; tag.type != Tag::Type::end_of_file && !tag.closes("result"); tag = reader_.next()) {
      if (tag.type == Tag::Type::closing) reader_.fail_inside("result", tag);
      if (tag.text_before.find('\0') != std::string_view::npos) {
        reader_.fail("garbled: binary data inside <result>");
      }
      if (tag.type == Tag::Type::opening) read_child(tag);
    }
    announce_header();
    const auto count = static_cast<std::int64_t>(std::accumulate(
        info_.reported.begin(), info_.reported.begin() + kKinds.size(), std::uint64_t{0}));
    const std::int64_t most = info_.header.analysis.max_signals;
    const bool closed = tag.type != Tag::Type::end_of_file;
    info_.overflowed = !has_best_ && count > 0 && (most > 0 ? count >= most : !closed);
    const bool may_be_overflow = strictness_ == Strictness::lax ? !has_best_ : info_.overflowed;
    if (closed) {
      reader_.finish("result");
    } else if (!may_be_overflow || count == 0 || !trim(tag.text_before).empty()) {
      reader_.fail(fmt::format(
          "truncated: the file ends after {} signals with no </result>, and not by an overflow",
          count));
    }
    return std::move(info_);
  }

 private:
  void read_child(const Tag& opening) {
    const bool best = opening.name.starts_with("best_");
    for (const Kind kind : kAllKinds) {
      if (opening.name.substr(best ? 5 : 0) != name_of(kind)) continue;
      announce_header();
      const std::string name(opening.name);
      return pass_on(read_signal(reader_, name, kind, strictness_), best);
    }
    const Element element = read_element(reader_, opening);
    if (element.name == "workunit_header") {
      if (announced_) reader_.fail("garbled: <workunit_header> is not first, or not the only one");
      info_.has_header = true;
      info_.header = header_from_element(element, HeaderGaps::allow);
      info_.header_xml = to_xml(element);
      announce_header();
    } else if (element.name == "setiathome_version") {
      info_.version = parse_number(element.text);
      if (!info_.version || !std::isfinite(*info_.version)) {
        reader_.fail("setiathome_version is " + excerpt(element.text) + ", which is not a number");
      }
    }
  }

  void pass_on(const Signal& signal, bool best) {
    has_best_ |= best;
    if (!best) ++info_.reported[signal.kind];
    if (best && signal.kind == Kind::gaussian && is_blank(signal)) {
      info_.blank_best_gaussian = true;
    } else if (visitor_.on_signal) {
      visitor_.on_signal(signal, best);
    }
  }

  // Whatever its pot holds.
  static bool is_blank(const Signal& signal) {
    Signal blank;
    blank.kind = signal.kind;
    blank.pot = signal.pot;
    return signal == blank;
  }

  void announce_header() {
    if (!std::exchange(announced_, true) && visitor_.on_header) visitor_.on_header(info_);
  }

  MarkupReader reader_;
  const ResultVisitor& visitor_;
  Strictness strictness_;
  ResultInfo info_;
  bool announced_ = false;
  bool has_best_ = false;
};

}  // namespace

ResultInfo read_result(const std::filesystem::path& path, const ResultVisitor& visitor,
                       Strictness strictness) {
  return naming_errors(path, [&] {
    return ResultParser(InputFile(path, limits::kResultBytes), visitor, strictness).parse();
  });
}

ResultInfo parse_result(std::string_view bytes, const ResultVisitor& visitor,
                        Strictness strictness) {
  return ResultParser(InputFile::of_bytes(bytes, limits::kResultBytes), visitor, strictness)
      .parse();
}

}  // namespace starsieve
