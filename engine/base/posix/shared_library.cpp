#include "engine/base/shared_library.h"

#include <dlfcn.h>

#include <stdexcept>

namespace starsieve {

SharedLibrary::SharedLibrary(const std::filesystem::path& path)
    : handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
  if (handle_ == nullptr) throw std::runtime_error(dlerror());
}

void* SharedLibrary::symbol(const char* name) const { return dlsym(handle_, name); }

std::string shared_library_name(const std::string& stem, int major_version) {
  return "lib" + stem + ".so." + std::to_string(major_version);
}

const char* library_path_variable() { return "LD_LIBRARY_PATH"; }

std::filesystem::path program_folder() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
}

}  // namespace starsieve
