// Applies --set to a header that is about to be written.
#pragma once

#include <string>
#include <string_view>

#include "engine/base/workunit_header.h"
#include "formats/element.h"
#include "formats/header.h"
#include "formats/header_check.h"
#include "formats/overrides.h"

namespace starsieve {

struct HeaderText {
  HeaderText(const WorkunitHeader& original, const Overrides& overrides) {
    check_header(original);
    Element element = parse_header_xml(header_to_xml(original));
    apply_overrides(overrides, element);
    header = header_from_element(element, HeaderGaps::refuse);
    check_header(header);
    xml = to_xml(element);
  }

  WorkunitHeader header;
  std::string xml;
};

}  // namespace starsieve
