// Between a WorkunitHeader and the <workunit_header> element.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/base/workunit_header.h"
#include "formats/element.h"

namespace starsieve {

// A result only echoes its header, and old workers left parts out: there, a gap reads as 0.
enum class HeaderGaps : std::uint8_t { refuse, allow };

// Does not call check_header.
WorkunitHeader header_from_element(const Element& workunit_header, HeaderGaps gaps);

// Gives the numbers of the element that `header` was read from one spelling, with no exponent.
void respell_numbers(const WorkunitHeader& header, Element& workunit_header);

// The tree of a kept Workunit::header_xml, to edit it or to look up an element that the struct
// lacks.
Element parse_header_xml(std::string_view header_xml);

// Workunit::header_xml for a header made in memory. Every number reads back exactly.
std::string header_to_xml(const WorkunitHeader& header);

}  // namespace starsieve
