// CSV and JSON: a row for each signal. docs/report.md lists the columns, which are only added to.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "sources/grouped_result.h"

namespace starsieve::sources {

enum class TableFormat : std::uint8_t { csv, json };

std::unique_ptr<Output> make_table(const std::filesystem::path& path, TableFormat format,
                                   bool with_bests);

}  // namespace starsieve::sources
