// Memory of its own pages, between two guard pages.
#pragma once

#include <cstddef>

namespace starsieve::emulator {

inline constexpr int kPoison = 0xff;  // NaN in every floating-point format

class Mapping {
 public:
  enum class Fill { zeros, poison };

  // The data end as near to the upper guard page as their alignment lets them.
  Mapping(std::size_t bytes, std::size_t alignment, Fill fill);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  char* data() const { return data_; }
  void set_accessible(bool accessible) const;

 private:
  std::size_t page_bytes_;
  std::size_t inner_bytes_;  // between the guard pages
  char* inner_;
  char* data_;
};

}  // namespace starsieve::emulator
