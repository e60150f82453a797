// What a search found, for a person to read.
#pragma once

#include <string>

#include "client/job.h"
#include "engine/base/search_state.h"

namespace starsieve {

// For a single workunit: a row for each kind, with its count and its best signal.
std::string summary_table(const Job& job, const SearchState& state, double seconds);

// For many: a row for each workunit, under one heading.
std::string summary_heading();
std::string summary_row(const Job& job, const SearchState& state, double seconds);

}  // namespace starsieve
