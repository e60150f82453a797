// Puts a file's path in front of what is wrong with it.
#pragma once

#include <filesystem>

#include "formats/input_file.h"
#include "formats/text.h"

namespace starsieve {

template <typename Read>
auto naming_errors(const std::filesystem::path& path, Read read) {
  try {
    return read();
  } catch (const UnreadableFile& error) {
    throw UnreadableFile(printable(path.string()) + ": " + error.what(), error.error_number);
  } catch (const InputError& error) {
    throw InputError(printable(path.string()) + ": " + error.what());
  }
}

}  // namespace starsieve
