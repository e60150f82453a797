#include "formats/paths.h"

#include <system_error>

#include "engine/base/lower_case.h"
#include "formats/output_file.h"

namespace starsieve {

std::string extension_of(const std::filesystem::path& path) {
  return in_lower_case(path.extension().string().erase(0, 1));
}

bool is_folder(const std::filesystem::path& path) {
  std::error_code absent;
  return is_directory(path, absent);
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  create_directories(folder, error);
  if (error)
    throw OutputError("cannot make the folder " + folder.string() + ": " + error.message());
}

}  // namespace starsieve
