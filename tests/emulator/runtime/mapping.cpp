#include "tests/emulator/runtime/mapping.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "tests/emulator/device/launch.h"
#include "tests/emulator/runtime/sanitizers.h"

namespace starsieve::emulator {
namespace {

constexpr std::size_t kPoisonFileBytes = std::size_t{2} << 20;
constexpr int kReadWrite = PROT_READ | PROT_WRITE;

std::size_t round_up(std::size_t value, std::size_t unit) {
  return (value + unit - 1) / unit * unit;
}

char* map_pages(void* at, std::size_t bytes, int protection, int flags, int file) {
  void* pages = mmap(at, bytes, protection, flags | MAP_NORESERVE, file, 0);
  if (pages == MAP_FAILED) die("the host cannot map %zu bytes", bytes);
  return static_cast<char*>(pages);
}

// Private mappings of this file give poisoned memory that costs nothing until it is touched.
int make_poison_file() {
  const int file = memfd_create("poison", MFD_CLOEXEC);
  if (file < 0 || ftruncate(file, kPoisonFileBytes) != 0) die("the host has no memfd_create");
  char* pages = map_pages(nullptr, kPoisonFileBytes, kReadWrite, MAP_SHARED, file);
  std::memset(pages, kPoison, kPoisonFileBytes);
  munmap(pages, kPoisonFileBytes);
  return file;
}

}  // namespace

Mapping::Mapping(std::size_t bytes, std::size_t alignment, Fill fill)
    : page_bytes_(sysconf(_SC_PAGESIZE)),
      inner_bytes_(round_up(bytes, page_bytes_)),
      inner_(page_bytes_ + map_pages(nullptr, inner_bytes_ + 2 * page_bytes_, PROT_NONE,
                                     MAP_PRIVATE | MAP_ANONYMOUS, -1)),
      data_(inner_ + inner_bytes_ - round_up(bytes, alignment)) {
  if (fill == Fill::poison) {
    static const int poison_file = make_poison_file();
    for (std::size_t at = 0; at < inner_bytes_; at += kPoisonFileBytes) {
      map_pages(inner_ + at, std::min(kPoisonFileBytes, inner_bytes_ - at), kReadWrite,
                MAP_PRIVATE | MAP_FIXED, poison_file);
    }
  } else {
    set_accessible(true);
  }
  if (with_asan()) {
    __asan_poison_memory_region(inner_ - page_bytes_, data_ - inner_ + page_bytes_);
    __asan_poison_memory_region(data_ + bytes, inner_ + inner_bytes_ + page_bytes_ - data_ - bytes);
  }
}

Mapping::~Mapping() {
  if (with_asan()) {
    __asan_unpoison_memory_region(inner_ - page_bytes_, 2 * page_bytes_);
    __asan_unpoison_memory_region(inner_ + inner_bytes_ - page_bytes_, 2 * page_bytes_);
  }
  munmap(inner_ - page_bytes_, inner_bytes_ + 2 * page_bytes_);
}

void Mapping::set_accessible(bool accessible) const {
  if (mprotect(inner_, inner_bytes_, accessible ? kReadWrite : PROT_NONE) != 0) {
    die("the host cannot protect %zu bytes", inner_bytes_);
  }
}

}  // namespace starsieve::emulator
