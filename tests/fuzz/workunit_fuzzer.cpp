// A workunit is refused with an InputError, or else it is written and read back unchanged.
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "tests/formats/properties.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  starsieve::check_workunit_properties({reinterpret_cast<const char*>(data), size});
  return 0;
}
