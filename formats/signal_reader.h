// Reads one signal's element of a result.
#pragma once

#include <string_view>

#include "engine/base/signal.h"
#include "formats/markup_reader.h"
#include "formats/result_reader.h"

namespace starsieve {

// Reads on from the opening tag `name`, to its closing tag.
Signal read_signal(MarkupReader& reader, std::string_view name, Kind kind, Strictness strictness);

}  // namespace starsieve
