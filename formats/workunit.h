// Reads workunits. Whatever is wrong with one is an InputError that names the cause and the field.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/workunit_header.h"
#include "formats/header_check.h"
#include "formats/overrides.h"

namespace starsieve {

struct Workunit {
  WorkunitHeader header;  // has passed check_header
  // The whole <workunit_header> element with the overrides applied, one element to a line. It is
  // the same whatever the file's line ends, indentation and comments.
  std::string header_xml;
  std::vector<Sample> samples;  // header.samples_held() of them
  std::vector<std::string> warnings;
};

// Plain or gzipped. An error's message starts with the path; a warning does not.
Workunit read_workunit(const std::filesystem::path& path, const Overrides& overrides = {});

// The same from a file's contents.
Workunit parse_workunit(std::string_view bytes, const Overrides& overrides = {});

// Stops after the header, and leaves `samples` empty.
Workunit read_workunit_header(const std::filesystem::path& path, const Overrides& overrides = {});

}  // namespace starsieve
