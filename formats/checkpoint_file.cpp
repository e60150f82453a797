#include "formats/checkpoint_file.h"

#include <fmt/core.h>

#include <system_error>

#include "formats/output_file.h"

namespace starsieve {
namespace {

template <typename Step>
auto on_checkpoint(const std::filesystem::path& path, std::string_view action, Step step) {
  try {
    return step();
  } catch (const std::system_error& error) {
    throw OutputError(fmt::format("cannot {} the checkpoint {}: {}", action, path.string(),
                                  error.code().message()));
  }
}

}  // namespace

FileLock lock_checkpoint(const std::filesystem::path& path) {
  std::error_code absent;
  const auto status = std::filesystem::status(path, absent);
  if (path == "-" || (exists(status) && !is_regular_file(status))) {
    throw OutputError(fmt::format("the checkpoint {} is not a regular file", path.string()));
  }
  const OutputFile trial(path);
  FileLock lock = on_checkpoint(path, "lock", [&] { return FileLock(path); });
  if (!lock.is_held()) {
    throw OutputError(fmt::format("the checkpoint {} is in use by another run", path.string()));
  }
  return lock;
}

InPlaceFile::InPlaceFile(const std::filesystem::path& path)
    : path_(path), file_(on_checkpoint(path, "open", [&] { return File::open_to_update(path); })) {}

std::string InPlaceFile::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(count, '\0');
  bytes.resize(on_checkpoint(path_, "read", [&] { return file_.read_at(offset, bytes); }));
  return bytes;
}

void InPlaceFile::write_and_sync(std::uint64_t offset, std::string_view bytes) {
  on_checkpoint(path_, "write", [&] {
    file_.write_at(offset, bytes);
    file_.sync();
  });
}

}  // namespace starsieve
