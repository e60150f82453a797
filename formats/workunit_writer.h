// Writes workunits.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "engine/base/workunit_header.h"
#include "formats/header.h"
#include "formats/samples.h"

namespace starsieve {

class OutputFile;

enum class DataEncoding : std::uint8_t { text, binary };  // "x-setiathome" and "binary"

// `header_xml` is a workunit's own, or header_to_xml's. It has to pass check_header, and gives the
// depth and the number of the samples. `packed` is what pack_samples makes of them.
std::string format_workunit(std::string_view header_xml, std::string_view packed,
                            DataEncoding encoding);

// The same from samples, which the caller has scaled for pack_samples.
std::string format_workunit(std::string_view header_xml, std::span<const Sample> samples,
                            DataEncoding encoding);

// The caller commits the file.
void write_workunit(OutputFile& file, std::string_view header_xml, std::string_view packed,
                    DataEncoding encoding);

// Through an OutputFile of its own.
void write_workunit(const std::filesystem::path& path, std::string_view header_xml,
                    std::span<const Sample> samples, DataEncoding encoding);

}  // namespace starsieve
