// SigMF recordings: a .sigmf-meta file with its .sigmf-data, or both in an archive.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "recordings/read/file_source.h"
#include "recordings/read/recording.h"

namespace starsieve {

// If `path` is either file of a pair, or the name that they share.
std::optional<std::filesystem::path> sigmf_metadata_of(const std::filesystem::path& path);

Recording open_sigmf(const std::filesystem::path& metadata);

Recording open_sigmf_archive(const std::shared_ptr<FileSource>& source);

}  // namespace starsieve
