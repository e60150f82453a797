// The survey's page: the files under sources/page/, with the catalogue as JSON among them.
#pragma once

#include <span>
#include <string>

#include "sources/survey/catalogue.h"

namespace starsieve::survey {

// Without a title, the page takes one from the scans. `problems` are inputs that were left out.
std::string survey_page(const Catalogue& catalogue, std::span<const Scan> scans,
                        const std::string& title, std::span<const std::string> problems);

}  // namespace starsieve::survey
