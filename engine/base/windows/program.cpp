#include "engine/base/program.h"

#include <fcntl.h>
#include <io.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "engine/base/windows/calls.h"

// The C library's own parser of the command line. No header declares it.
extern "C" int __wgetmainargs(int* argc, wchar_t*** argv, wchar_t*** environment,
                              int expand_wildcards, int* start_info);

namespace starsieve {
namespace {

// What is no Unicode becomes U+FFFD.
std::string in_utf8(const wchar_t* text) {
  std::string bytes(WideCharToMultiByte(CP_UTF8, 0, text, -1, nullptr, 0, nullptr, nullptr), '\0');
  WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes.data(), bytes.size(), nullptr, nullptr);
  return bytes;
}

void take_arguments_as_utf8(int& argc, char**& argv) {
  static std::vector<std::string> arguments;
  static std::vector<char*> pointers;
  int count = 0;
  wchar_t** wide = nullptr;
  wchar_t** environment = nullptr;
  int start_info = 0;
  if (__wgetmainargs(&count, &wide, &environment, 1, &start_info) < 0) return;
  for (int i = 0; i < count; ++i) arguments.push_back(in_utf8(wide[i]));
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  argc = count;
  argv = pointers.data();
}

}  // namespace

void start_program(int& argc, char**& argv) {
  take_arguments_as_utf8(argc, argv);
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The console outlives the program, and gets its own code page back.
  static const UINT code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8)) std::atexit([] { SetConsoleOutputCP(code_page); });
}

}  // namespace starsieve
