// SigMF recordings: a .sigmf-meta file with its .sigmf-data, or both in a .sigmf archive.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "recordings/recording.h"

namespace starsieve {

// If `path` is either file of a pair, or the name that they share.
std::optional<std::filesystem::path> sigmf_metadata_of(const std::filesystem::path& path);

Recording open_sigmf(const std::filesystem::path& metadata);

Recording open_sigmf_archive(const std::filesystem::path& path, std::unique_ptr<ByteSource> source);

}  // namespace starsieve
