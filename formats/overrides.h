// Changes to a workunit's analysis settings, as --set FIELD=VALUE gives them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace starsieve {

struct Element;

// "FIELD=VALUE" each; a later one wins. `chirp_limit` and `fft_len_flags` go into every entry.
using Overrides = std::vector<std::string>;

// The fields that can be set.
std::vector<std::string_view> setting_names();

// Throws InputError for an unknown field or a value that is no number of its type. Reading a
// workunit does the same; this lets a program refuse its command line first.
void check_overrides(const Overrides& overrides);

void apply_overrides(const Overrides& overrides, Element& workunit_header);

}  // namespace starsieve
