#include "tests/emulator/runtime/symbols.h"

#include <cxxabi.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdlib>
#include <string_view>

#include "tests/emulator/runtime/sanitizers.h"

namespace starsieve::emulator {
namespace {

struct SymbolTable {
  std::span<const ElfW(Sym)> symbols;
  const char* names = nullptr;
  ElfW(Addr) load_address = 0;
};

SymbolTable read_symbol_table() {
  SymbolTable table;
  const int file = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  if (file < 0) return table;
  const void* mapped = mmap(nullptr, lseek(file, 0, SEEK_END), PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (mapped == MAP_FAILED) return table;

  const auto* image = static_cast<const char*>(mapped);
  const auto* header = static_cast<const ElfW(Ehdr)*>(mapped);
  const auto* sections = reinterpret_cast<const ElfW(Shdr)*>(image + header->e_shoff);
  for (const auto& section : std::span(sections, header->e_shnum)) {
    if (section.sh_type != SHT_SYMTAB) continue;
    table.symbols = {reinterpret_cast<const ElfW(Sym)*>(image + section.sh_offset),
                     section.sh_size / sizeof(ElfW(Sym))};
    table.names = image + sections[section.sh_link].sh_offset;
  }
  const auto note_first = [](dl_phdr_info* program, std::size_t /*size*/, void* address) {
    *static_cast<ElfW(Addr)*>(address) = program->dlpi_addr;
    return 1;
  };
  dl_iterate_phdr(note_first, &table.load_address);
  return table;
}

const SymbolTable& symbol_table() {
  static const SymbolTable table = read_symbol_table();
  return table;
}

char* address_of(const ElfW(Sym) & symbol) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the table holds addresses as numbers
  return reinterpret_cast<char*>(symbol_table().load_address + symbol.st_value);
}

// Of a function, or of the function that holds a static variable.
std::string short_name(const char* mangled) {
  char* demangled = abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr);
  const std::string full = demangled != nullptr ? demangled : mangled;
  std::free(demangled);

  constexpr std::string_view kAnonymous = "(anonymous namespace)";
  std::string name;
  int depth = 0;
  for (std::size_t at = 0; at < full.size(); ++at) {
    const char letter = full[at];
    if (full.compare(at, kAnonymous.size(), kAnonymous) == 0) {
      at += kAnonymous.size() - 1;
    } else if (depth == 0 && letter == '(') {
      break;
    } else if (depth == 0 && (letter == ':' || letter == ' ')) {
      name.clear();
    } else {
      name += letter;
      depth += (letter == '<' ? 1 : 0) - (letter == '>' ? 1 : 0);
    }
  }
  return name;
}

std::vector<SharedVariable> find_shared_variables() {
  std::vector<SharedVariable> variables;
  for (const auto& symbol : symbol_table().symbols) {
    const std::string_view name = symbol_table().names + symbol.st_name;
    if (ELF64_ST_TYPE(symbol.st_info) != STT_OBJECT || name.starts_with("_ZG") ||
        name.find("B6shared") == std::string_view::npos) {
      continue;
    }
    char* start = address_of(symbol);
    // Some compilers count the red zone into the size.
    void* red_zone = with_asan() ? __asan_region_is_poisoned(start, symbol.st_size) : nullptr;
    char* end = red_zone != nullptr ? static_cast<char*>(red_zone) : start + symbol.st_size;
    variables.push_back({short_name(name.data()), {start, end}});
  }
  return variables;
}

}  // namespace

std::string function_name(const void* function) {
  for (const auto& symbol : symbol_table().symbols) {
    if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && address_of(symbol) == function) {
      return short_name(symbol_table().names + symbol.st_name);
    }
  }
  return "kernel";
}

const std::vector<SharedVariable>& shared_variables() {
  static const auto& variables = *new std::vector(find_shared_variables());
  return variables;
}

}  // namespace starsieve::emulator
