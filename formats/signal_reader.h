// Reads one signal's element of a result.
#pragma once

#include <string_view>

#include "client/data/signal.h"
#include "client/formats/markup_reader.h"
#include "client/formats/result_reader.h"

namespace starsieve {

// Reads on from the opening tag `name`, to its closing tag.
Signal read_signal(MarkupReader& reader, std::string_view name, Kind kind, Strictness strictness);

}  // namespace starsieve
