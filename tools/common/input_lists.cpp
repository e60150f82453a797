#include "tools/common/input_lists.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "engine/base/workunit_header.h"
#include "formats/markup_reader.h"
#include "formats/paths.h"
#include "formats/size_limits.h"

namespace starsieve {
namespace {

namespace fs = std::filesystem;

fs::path without_gz(const fs::path& path) {
  return extension_of(path) == "gz" ? path.stem() : path.filename();
}

bool named_as_result(const fs::path& path) {
  const fs::path name = without_gz(path);
  return extension_of(name) == "result" ||
         (extension_of(name) == "sah" && name.string().starts_with("result"));
}

// Production workunits often have no extension, and .sah is also that of results and checkpoints.
// A file that is named as a workunit is taken whatever it holds, so that a damaged one is reported.
bool is_workunit(const fs::path& path) {
  if (named_as_workunit(path)) return true;
  std::error_code absent;
  if (!is_regular_file(path, absent)) return false;
  try {
    MarkupReader(InputFile(path, limits::kWorkunitBytes)).open_root("workunit");
  } catch (const InputError&) {
    return false;
  }
  return true;
}

void add_files(std::vector<fs::path>& files, const fs::path& path,
               bool (*is_wanted)(const fs::path&), const char* wanted) {
  if (!is_folder(path)) return files.push_back(path);
  const std::size_t before = files.size();
  std::error_code error;
  for (fs::directory_iterator entry(path, error), end; entry != end; entry.increment(error)) {
    const fs::path& file = entry->path();
    const bool hidden = file.filename().string().starts_with('.');
    if (!hidden && !is_folder(file) && is_wanted(file)) files.push_back(file);
  }
  if (error) throw InputError(path.string() + ": cannot be read: " + error.message());
  if (files.size() == before) {
    throw InputError(fmt::format("{}: this folder holds no {} (folders within it are not searched)",
                                 path.string(), wanted));
  }
  std::sort(files.begin() + before, files.end());
}

}  // namespace

bool named_as_workunit(const fs::path& path) {
  return extension_of(without_gz(path)) == "wu" || without_gz(path) == "work_unit.sah";
}

void add_results(std::vector<fs::path>& files, const fs::path& path) {
  add_files(files, path, named_as_result, "*.result file");
}

void add_workunits(std::vector<fs::path>& files, const fs::path& path) {
  add_files(files, path, is_workunit, "workunit");
}

}  // namespace starsieve
