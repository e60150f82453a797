#include "formats/header.h"

#include <fmt/core.h>

#include <vector>

#include "formats/header_fields.h"
#include "formats/markup_reader.h"
#include "formats/size_limits.h"
#include "formats/text.h"

namespace starsieve {
namespace {

constexpr std::string_view kReceiverName = "group_info/receiver_cfg/name";
constexpr std::string_view kRecordingName = "recording_desc/name";

// `prefix` leads to `element`, for messages.
void read_field(const HeaderField& field, const Element* element, std::string_view prefix,
                HeaderGaps gaps) {
  const std::string label = fmt::format("{}{}", prefix, field.path());
  const Element* const parent = element != nullptr ? element->find(field.parent) : nullptr;
  const Element* const first = parent != nullptr ? parent->find(field.name) : nullptr;
  if (first == nullptr || (first->text.empty() && first->children.empty())) {
    if (field.required && gaps == HeaderGaps::refuse) throw InputError(label + " is missing");
    return;
  }
  field.parse(first->text, label);
  const double value = field.value();
  for (const Element& other : parent->children) {
    if (other.name != field.name || &other == first) continue;
    field.parse(other.text, label);
    if (field.value() != value) throw InputError(label + " is given twice, with different values");
  }
}

template <typename Struct>
void read_struct(Struct& values, const Element* element, std::string_view prefix, HeaderGaps gaps) {
  for (const HeaderField& field : fields_of(values)) read_field(field, element, prefix, gaps);
}

template <typename Struct>
void read_list(std::vector<Struct>& list, const Element* element, std::string_view entry_name,
               HeaderGaps gaps) {
  if (element == nullptr) return;
  for (const Element& entry : element->children) {
    if (entry.name != entry_name) continue;
    const std::string prefix =
        fmt::format("{}/{}[{}]/", element->name, entry_name, list.size() + 1);
    read_struct(list.emplace_back(), &entry, prefix, gaps);
  }
}

std::string text_at(const Element& element, std::string_view path) {
  const Element* const found = element.find(path);
  return found != nullptr ? found->text : "";
}

template <typename Struct>
void write_struct(Struct values, Element& element, bool add_absent) {
  for (const HeaderField& field : fields_of(values)) {
    const bool wanted = add_absent && field.value() != field.unwritten;
    if (!wanted && element.find(field.path()) == nullptr) continue;
    Element& leaf = element.make(field.path());
    leaf.text = plain_number(field.value());
    leaf.encoding.clear();
  }
}

template <typename Struct>
void write_list(const std::vector<Struct>& list, Element& root, std::string_view path,
                std::string_view entry_name) {
  if (list.empty()) return;
  Element& element = root.make(path);
  auto next = list.begin();
  for (Element& entry : element.children) {
    if (entry.name == entry_name && next != list.end()) write_struct(*next++, entry, false);
  }
  for (; next != list.end(); ++next) {
    element.children.emplace_back().name = entry_name;
    write_struct(*next, element.children.back(), true);
  }
}

void write_numbers(const WorkunitHeader& header, Element& root, bool add_absent) {
  write_struct(header, root, add_absent);
  write_list(header.coords, root, kCoordsPath, kCoordEntry);
  write_struct(header.analysis, root.make(kSettingsPath), add_absent);
  write_list(header.analysis.chirps, root, kChirpsPath, kChirpEntry);
}

}  // namespace

WorkunitHeader header_from_element(const Element& workunit_header, HeaderGaps gaps) {
  WorkunitHeader header;
  header.name = text_at(workunit_header, "name");
  header.receiver_name = text_at(workunit_header, kReceiverName);
  header.recording_name = text_at(workunit_header, kRecordingName);
  read_struct(header, &workunit_header, "", gaps);
  if (header.wu_bits_per_sample == 0) header.wu_bits_per_sample = 2;
  read_list(header.coords, workunit_header.find(kCoordsPath), kCoordEntry, gaps);
  read_struct(header.analysis, workunit_header.find(kSettingsPath),
              fmt::format("{}/", kSettingsPath), gaps);
  read_list(header.analysis.chirps, workunit_header.find(kChirpsPath), kChirpEntry, gaps);
  return header;
}

void respell_numbers(const WorkunitHeader& header, Element& workunit_header) {
  write_numbers(header, workunit_header, false);
}

Element parse_header_xml(std::string_view header_xml) {
  MarkupReader reader(InputFile::of_bytes(header_xml, limits::kWorkunitBytes));
  const Tag opening = reader.next();
  if (!opening.opens("workunit_header")) reader.fail("<workunit_header> is missing");
  return read_element(reader, opening);
}

std::string header_to_xml(const WorkunitHeader& header) {
  Element root;
  root.name = "workunit_header";
  root.make("name").text = header.name;
  root.make("group_info/name").text = header.name;
  root.make("group_info/data_desc");
  root.make(kReceiverName).text = header.receiver_name;
  root.make("group_info/splitter_cfg/data_type").text = "encoded";
  write_numbers(header, root, true);
  if (!header.recording_name.empty()) root.make(kRecordingName).text = header.recording_name;
  return to_xml(root);
}

}  // namespace starsieve
