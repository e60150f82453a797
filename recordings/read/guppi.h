// GUPPI RAW, the voltage format of Green Bank, Parkes and the Allen Telescope Array.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "recordings/read/file_source.h"
#include "recordings/read/recording.h"

namespace starsieve {

bool looks_like_guppi(ByteSource& source);
// Near its start, though perhaps not at it.
bool holds_guppi_cards(ByteSource& source);

// If `path` is no file, but the STEM of STEM.0000.raw.
std::optional<std::filesystem::path> first_guppi_file_of(const std::filesystem::path& path);

// Any of STEM.0000.raw, STEM.0001.raw and so on stands for them all. `source` is `path`, opened.
Recording open_guppi(const std::filesystem::path& path, std::shared_ptr<FileSource> source);

}  // namespace starsieve
