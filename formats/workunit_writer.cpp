#include "formats/workunit_writer.h"

#include <fmt/core.h>

#include <stdexcept>

#include "formats/header_check.h"
#include "formats/output_file.h"
#include "formats/sixbit_text.h"

namespace starsieve {
namespace {

WorkunitHeader checked_header(std::string_view header_xml) {
  WorkunitHeader header = header_from_element(parse_header_xml(header_xml), HeaderGaps::refuse);
  check_header(header);
  return header;
}

void check_packed(std::string_view header_xml, std::string_view packed) {
  const WorkunitHeader header = checked_header(header_xml);
  if (packed.size() !=
      packed_size(header.samples_held(), static_cast<int>(header.wu_bits_per_sample))) {
    throw std::logic_error("a workunit's bytes do not match its nsamples");
  }
}

// Calls put(piece) for each piece of the file, so that the megabytes need not be copied.
template <typename Put>
void put_pieces(std::string_view header_xml, std::string_view packed, DataEncoding encoding,
                Put put) {
  const bool as_text = encoding == DataEncoding::text;
  const std::string text = as_text ? encode_sixbit(packed) : "";
  const std::string_view data = as_text ? text : packed;
  put(fmt::format("<workunit>\n{}<data length={} encoding=\"{}\">", header_xml, data.size(),
                  as_text ? "x-setiathome" : "binary"));
  put(data);
  put("</data>\n</workunit>\n");
}

std::string assemble(std::string_view header_xml, std::string_view packed, DataEncoding encoding) {
  std::string whole;
  put_pieces(header_xml, packed, encoding, [&](std::string_view piece) { whole += piece; });
  return whole;
}

}  // namespace

std::string format_workunit(std::string_view header_xml, std::string_view packed,
                            DataEncoding encoding) {
  check_packed(header_xml, packed);
  return assemble(header_xml, packed, encoding);
}

std::string format_workunit(std::string_view header_xml, std::span<const Sample> samples,
                            DataEncoding encoding) {
  const WorkunitHeader header = checked_header(header_xml);
  if (std::ssize(samples) != header.samples_held()) {
    throw std::logic_error("a workunit's samples do not match its nsamples");
  }
  return assemble(header_xml, pack_samples(samples, static_cast<int>(header.wu_bits_per_sample)),
                  encoding);
}

void write_workunit(OutputFile& file, std::string_view header_xml, std::string_view packed,
                    DataEncoding encoding) {
  check_packed(header_xml, packed);
  put_pieces(header_xml, packed, encoding, [&](std::string_view piece) { file.write(piece); });
}

void write_workunit(const std::filesystem::path& path, std::string_view header_xml,
                    std::span<const Sample> samples, DataEncoding encoding) {
  write_file(path, format_workunit(header_xml, samples, encoding));
}

}  // namespace starsieve
