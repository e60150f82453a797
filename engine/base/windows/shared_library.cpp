#include "engine/base/shared_library.h"

#include <stdexcept>

#include "engine/base/windows/calls.h"

namespace starsieve {

SharedLibrary::SharedLibrary(const std::filesystem::path& path)
    : handle_(LoadLibraryW(path.c_str())) {
  if (handle_ != nullptr) return;
  const std::string reason = std::system_category().message(GetLastError());
  throw std::runtime_error(path.string() + ": " + reason);
}

void* SharedLibrary::symbol(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

std::string shared_library_name(const std::string& stem, int major_version) {
  return stem + "64_" + std::to_string(major_version) + ".dll";
}

const char* library_path_variable() { return "PATH"; }

std::filesystem::path program_folder() {
  constexpr DWORD kLongestPath = 1 << 15;
  std::wstring name(kLongestPath, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), kLongestPath));
  return std::filesystem::path(name).parent_path();
}

}  // namespace starsieve
