#include "tools/common/input_lists.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "engine/base/workunit_header.h"

namespace starsieve {
namespace {

namespace fs = std::filesystem;

std::string lower_extension(const fs::path& path) {
  std::string extension = path.extension().string();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return extension;
}

fs::path without_gz(const fs::path& path) {
  return lower_extension(path) == ".gz" ? path.stem() : path.filename();
}

bool named_as_result(const fs::path& path) {
  const fs::path name = without_gz(path);
  return lower_extension(name) == ".result" ||
         (lower_extension(name) == ".sah" && name.string().starts_with("result"));
}

void add_files(std::vector<fs::path>& files, const fs::path& path,
               bool (*named_so)(const fs::path&), const std::string& pattern) {
  std::error_code unreadable;  // reported when the file is read
  if (!fs::is_directory(path, unreadable)) return files.push_back(path);
  const std::size_t before = files.size();
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    if (named_so(entry.path())) files.push_back(entry.path());
  }
  if (files.size() == before) {
    throw InputError(path.string() + ": this folder holds no " + pattern + " file");
  }
  std::sort(files.begin() + before, files.end());
}

}  // namespace

bool named_as_workunit(const fs::path& path) {
  return lower_extension(without_gz(path)) == ".wu" || without_gz(path) == "work_unit.sah";
}

void add_results(std::vector<fs::path>& files, const fs::path& path) {
  add_files(files, path, named_as_result, "*.result");
}

void add_workunits(std::vector<fs::path>& files, const fs::path& path) {
  add_files(files, path, named_as_workunit, "*.wu");
}

}  // namespace starsieve
