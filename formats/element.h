// A small tree of markup, which is how a header is kept.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace starsieve {

class MarkupReader;
struct Tag;

struct Element {
  std::string name;
  std::string encoding;  // the one attribute that carries meaning
  std::string text;      // unescaped, white space collapsed; empty if there are children
  std::vector<Element> children;

  // The first element at a path such as "group_info/data_desc/nsamples", or null.
  const Element* find(std::string_view path) const;
  // The same, adding what is absent.
  Element& make(std::string_view path);
};

// Reads on from the opening tag that `reader` has just returned, to its closing tag.
Element read_element(MarkupReader& reader, const Tag& opening);

// One element to a line, in lines of under 255 characters, ending in a newline.
std::string to_xml(const Element& element);

}  // namespace starsieve
