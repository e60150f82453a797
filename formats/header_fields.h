// The one table of a header's numbers: where each stands, and what values make sense.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/base/workunit_header.h"

namespace starsieve {

inline constexpr std::string_view kSettingsPath = "group_info/analysis_cfg";
inline constexpr std::string_view kChirpsPath = "group_info/analysis_cfg/chirps";
inline constexpr std::string_view kChirpEntry = "chirp_parameter_t";
inline constexpr std::string_view kCoordsPath = "group_info/data_desc/coords";
inline constexpr std::string_view kCoordEntry = "coordinate_t";

struct HeaderField {
  std::string_view parent;  // the path to it from the element of its struct
  std::string_view name;
  std::variant<double*, std::int64_t*> member;
  double least = 0;
  double most = 0;
  bool required = true;
  // SETI@home has no such field, so a header leaves it out as long as it has this value.
  std::optional<double> unwritten{};

  std::string path() const;
  double value() const;
  // Throws InputError, naming the field as `label`, unless `text` is a finite number of its type.
  void parse(std::string_view text, std::string_view label) const;
};

// Each points into its argument. A header's fields leave out its settings and lists.
std::vector<HeaderField> fields_of(WorkunitHeader& header);
std::vector<HeaderField> fields_of(AnalysisSettings& settings);
std::vector<HeaderField> fields_of(ChirpRange& range);
std::vector<HeaderField> fields_of(Pointing& pointing);

}  // namespace starsieve
