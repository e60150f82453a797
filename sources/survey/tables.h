// The catalogue as text: for pandas, for turboSETI's pipelines, and for the terminal.
#pragma once

#include <span>
#include <string>

#include "sources/survey/catalogue.h"

namespace starsieve::survey {

// docs/survey.md lists the columns, which are only added to.
std::string sources_csv(const Catalogue& catalogue, std::span<const Scan> scans);

// The sources that the search found in one scan, as turboSETI's table of hits.
std::string turboseti_dat(const Catalogue& catalogue, std::span<const Scan> scans,
                          std::int64_t scan);

// The top sources, and a line on all of them.
std::string summary_text(const Catalogue& catalogue, std::span<const Scan> scans);

// Gives each scan a name that is its own, and that any system takes for a file's.
void make_names_distinct(std::span<Scan> scans);

}  // namespace starsieve::survey
