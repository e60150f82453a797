#include "tests/formats/properties.h"

#include <cstddef>
#include <stdexcept>
#include <string>

#include "formats/result_reader.h"
#include "formats/result_writer.h"
#include "formats/text.h"
#include "formats/workunit.h"
#include "formats/workunit_writer.h"

namespace starsieve {
namespace {

void hold(bool property, const std::string& what) {
  if (!property) throw std::logic_error("broken property: " + what);
}

void check_message(const InputError& error) {
  const std::string message = error.what();
  hold(!message.empty() && message.size() < 1000 && printable(message) == message,
       "a message is one short printable line");
}

void check_header_xml(const std::string& xml) {
  hold(to_xml(parse_header_xml(xml)) == xml, "a header's text is canonical");
  for (std::size_t start = 0, end = 0; start < xml.size(); start = end + 1) {
    end = xml.find('\n', start);
    hold(end - start < 255, "a header's lines are short");
    const std::string line = xml.substr(start, end - start);
    hold(printable(line) == line, "a header is printable");
  }
  for (const Kind kind : kKinds) {
    hold(xml.find('<' + std::string(name_of(kind)) + '>') == std::string::npos,
         "a header holds no signal");
  }
}

}  // namespace

bool check_workunit_properties(std::string_view bytes) {
  Workunit workunit;
  try {
    workunit = parse_workunit(bytes);
  } catch (const InputError& error) {
    check_message(error);
    return false;
  }
  hold(std::ssize(workunit.samples) == workunit.header.nsamples, "there are nsamples samples");
  check_header_xml(workunit.header_xml);
  const auto encoding = bytes.size() % 2 == 0 ? DataEncoding::text : DataEncoding::binary;
  const Workunit again =
      parse_workunit(format_workunit(workunit.header_xml, workunit.samples, encoding));
  hold(again.header_xml == workunit.header_xml && again.samples == workunit.samples &&
           again.warnings.empty(),
       "a workunit that is written reads back");
  return true;
}

bool check_result_properties(std::string_view bytes) {
  const auto rewrite = [](std::string_view result, ResultInfo& info) {
    std::string signals;
    const auto append = [&](const Signal& signal, bool best) {
      append_signal(signals, signal, best);
    };
    info = parse_result(result, {.on_signal = append});
    return signals;
  };
  bool lax_accepts = true;
  try {
    parse_result(bytes, {}, Strictness::lax);
  } catch (const InputError& error) {
    check_message(error);
    lax_accepts = false;
  }
  ResultInfo info;
  std::string signals;
  try {
    signals = rewrite(bytes, info);
  } catch (const InputError& error) {
    check_message(error);
    return false;
  }
  hold(lax_accepts, "the lax reader accepts what the strict one does");
  if (info.has_header) check_header_xml(info.header_xml);
  ResultInfo again;
  hold(rewrite("<result>\n" + info.header_xml + signals + "</result>\n", again) == signals &&
           again.header_xml == info.header_xml,
       "a result that is written reads back");
  return true;
}

}  // namespace starsieve
