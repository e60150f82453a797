// A library that is loaded at run time, so that the program starts without it.
#pragma once

#include <filesystem>
#include <string>

namespace starsieve {

// It stays loaded until the process ends.
class SharedLibrary {
 public:
  // A bare file name is looked for where the system keeps libraries. Throws std::runtime_error with
  // the loader's reason.
  explicit SharedLibrary(const std::filesystem::path& path);

  void* symbol(const char* name) const;  // null if it has none

 private:
  void* handle_;
};

// As NVIDIA names them: libcufft.so.12, or cufft64_12.dll.
std::string shared_library_name(const std::string& stem, int major_version);

// The environment variable that lists more folders to look in.
const char* library_path_variable();

// Where the running program lies. Empty if that cannot be told.
std::filesystem::path program_folder();

}  // namespace starsieve
