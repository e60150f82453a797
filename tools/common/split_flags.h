// The flags that say how to read a recording and how to cut it.
#pragma once

#include <CLI/CLI.hpp>

#include "recordings/split_options.h"

namespace starsieve {

// All of them but the recording and the output. Set options.depth first to give it a default.
// A bad value makes app.parse() throw a std::runtime_error.
void add_split_flags(CLI::App& app, SplitOptions& options);

// For --help: what a RECORDING may be.
extern const char* const kRecordingHelp;

}  // namespace starsieve
