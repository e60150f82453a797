// Results and workunits as a command line names them: files, or folders of files.
#pragma once

#include <filesystem>
#include <vector>

namespace starsieve {

bool named_as_workunit(const std::filesystem::path& path);

// They add a file as it is, and of a folder those directly in it that are not hidden, in order. A
// result is known by its name, and a workunit by that or by how it begins. A folder with none is an
// InputError.
void add_results(std::vector<std::filesystem::path>& files, const std::filesystem::path& path);
void add_workunits(std::vector<std::filesystem::path>& files, const std::filesystem::path& path);

}  // namespace starsieve
