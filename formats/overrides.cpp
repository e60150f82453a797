#include "formats/overrides.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats/element.h"
#include "formats/header_fields.h"
#include "formats/text.h"

namespace starsieve {
namespace {

struct Assignment {
  std::string_view name;
  std::string value;
  bool in_every_chirp = false;
};

Assignment parse_assignment(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("--set takes FIELD=VALUE, not {}", excerpt(text)));
  }
  const std::string_view name = trim(text.substr(0, equals));
  AnalysisSettings settings;
  ChirpRange range;
  for (const bool in_every_chirp : {false, true}) {
    for (const HeaderField& field : in_every_chirp ? fields_of(range) : fields_of(settings)) {
      if (field.name != name) continue;
      field.parse(text.substr(equals + 1), fmt::format("--set {}", name));
      return {field.name, plain_number(field.value()), in_every_chirp};
    }
  }
  std::string known;
  for (const std::string_view setting : setting_names()) known += fmt::format(", {}", setting);
  throw InputError(fmt::format("--set: unknown field {}; the analysis settings are {}",
                               excerpt(name), known.substr(2)));
}

void assign(const Assignment& assignment, Element& parent) {
  parent.make(assignment.name);
  for (Element& child : parent.children) {
    if (child.name == assignment.name) child = {child.name, "", assignment.value, {}};
  }
}

}  // namespace

std::vector<std::string_view> setting_names() {
  AnalysisSettings settings;
  ChirpRange range;
  std::vector<std::string_view> names;
  for (const HeaderField& field : fields_of(settings)) names.push_back(field.name);
  for (const HeaderField& field : fields_of(range)) names.push_back(field.name);
  std::sort(names.begin(), names.end());
  return names;
}

void check_overrides(const Overrides& overrides) {
  for (const std::string& text : overrides) parse_assignment(text);
}

void apply_overrides(const Overrides& overrides, Element& workunit_header) {
  for (const std::string& text : overrides) {
    const Assignment assignment = parse_assignment(text);
    if (!assignment.in_every_chirp) {
      assign(assignment, workunit_header.make(kSettingsPath));
      continue;
    }
    for (Element& entry : workunit_header.make(kChirpsPath).children) {
      if (entry.name == kChirpEntry) assign(assignment, entry);
    }
  }
}

}  // namespace starsieve
