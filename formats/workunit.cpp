#include "formats/workunit.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "formats/header.h"
#include "formats/markup_reader.h"
#include "formats/naming_errors.h"
#include "formats/samples.h"
#include "formats/sixbit_text.h"
#include "formats/size_limits.h"
#include "formats/text.h"

namespace starsieve {
namespace {

// Skips unknown children of <workunit>.
Tag find_child(MarkupReader& reader, std::string_view name) {
  for (;;) {
    const Tag tag = reader.next();
    if (tag.opens(name)) return tag;
    if (tag.closes("workunit") || tag.opens("data")) {
      reader.fail(fmt::format("<{}> is missing", name));
    }
    if (tag.type == Tag::Type::opening) {
      read_element(reader, tag);
    } else if (tag.type != Tag::Type::empty) {
      reader.fail_inside("workunit", tag);
    }
  }
}

Workunit read_to_end_of_header(MarkupReader& reader, const Overrides& overrides) {
  reader.open_root("workunit");
  Element element = read_element(reader, find_child(reader, "workunit_header"));
  apply_overrides(overrides, element);
  Workunit workunit;
  workunit.header = header_from_element(element, HeaderGaps::refuse);
  check_header(workunit.header);
  respell_numbers(workunit.header, element);
  workunit.header_xml = to_xml(element);
  return workunit;
}

std::string read_text_data(MarkupReader& reader, const Tag& opening, std::size_t wanted,
                           std::vector<std::string>& warnings) {
  const double length = parse_number(opening.attribute("length").value_or("")).value_or(0);
  const std::uint64_t first_line = reader.line();
  // A lower-case letter is no character of the data, so this cannot occur in it.
  const auto text = reader.take_until("</data", limits::kWorkunitBytes);
  if (!text) throw InputError("truncated: the file ends inside <data>");
  std::string bytes = decode_sixbit({*text, first_line, length}, wanted, warnings);
  if (const Tag tag = reader.next(); !tag.closes("data")) reader.fail_inside("data", tag);
  return bytes;
}

std::string read_binary_data(MarkupReader& reader, const Tag& opening) {
  const auto spelt = opening.attribute("length");
  if (!spelt) reader.fail("the length of <data> is missing");
  const double length = parse_number(*spelt).value_or(-1);
  if (!(length >= 0 && length <= limits::kWorkunitBytes) || length != std::floor(length)) {
    reader.fail(
        fmt::format("the length of <data> is {}, not a number of bytes up to the limit of {}",
                    excerpt(*spelt), limits::kWorkunitBytes));
  }
  const auto count = static_cast<std::size_t>(length);
  std::string bytes(reader.take(count));
  if (bytes.size() < count) {
    throw InputError(fmt::format("truncated: the file ends after {} of the {} bytes of <data>",
                                 bytes.size(), count));
  }
  const Tag tag = reader.next();
  if (tag.type == Tag::Type::end_of_file) reader.fail_inside("data", tag);
  if (!tag.closes("data") || !trim(tag.text_before).empty()) {
    throw InputError(
        "garbled data: </data> is not where its length says; a change of line ends damages binary "
        "data");
  }
  return bytes;
}

std::string read_data(MarkupReader& reader, std::size_t wanted,
                      std::vector<std::string>& warnings) {
  const Tag opening = find_child(reader, "data");
  const auto encoding = opening.attribute("encoding");
  if (!encoding) reader.fail("the encoding of <data> is missing");
  if (encoding == "x-setiathome") return read_text_data(reader, opening, wanted, warnings);
  if (encoding == "binary" || encoding == "sun_binary") return read_binary_data(reader, opening);
  reader.fail(fmt::format("the encoding of <data> is {}, not x-setiathome, binary or sun_binary",
                          excerpt(*encoding)));
}

Workunit read_whole_workunit(InputFile file, const Overrides& overrides) {
  MarkupReader reader(std::move(file));
  Workunit workunit = read_to_end_of_header(reader, overrides);
  const auto count = static_cast<std::size_t>(workunit.header.samples_held());
  const auto bits = static_cast<int>(workunit.header.wu_bits_per_sample);
  const std::string bytes = read_data(reader, packed_size(count, bits), workunit.warnings);
  if (bytes.size() < packed_size(count, bits)) {
    throw InputError(
        fmt::format("truncated data: it holds {} samples of {} bits, but nsamples is {}{}",
                    bytes.size() / 2 * 16 / bits, bits, workunit.header.nsamples,
                    workunit.header.polarisations > 1 ? " in each of two polarisations" : ""));
  }
  for (Tag tag = reader.next(); !tag.closes("workunit"); tag = reader.next()) {
    if (tag.type == Tag::Type::end_of_file) reader.fail_inside("workunit", tag);
  }
  reader.finish("workunit");
  workunit.samples = unpack_samples(bytes, count, bits);
  return workunit;
}

}  // namespace

Workunit read_workunit(const std::filesystem::path& path, const Overrides& overrides) {
  check_overrides(overrides);
  return naming_errors(path, [&] {
    return read_whole_workunit(InputFile(path, limits::kWorkunitBytes), overrides);
  });
}

Workunit parse_workunit(std::string_view bytes, const Overrides& overrides) {
  return read_whole_workunit(InputFile::of_bytes(bytes, limits::kWorkunitBytes), overrides);
}

Workunit read_workunit_header(const std::filesystem::path& path, const Overrides& overrides) {
  check_overrides(overrides);
  return naming_errors(path, [&] {
    MarkupReader reader(InputFile(path, limits::kWorkunitBytes));
    return read_to_end_of_header(reader, overrides);
  });
}

}  // namespace starsieve
