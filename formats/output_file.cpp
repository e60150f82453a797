#include "formats/output_file.h"

#include <fmt/core.h>

#include "engine/base/file_replacement.h"
#include "formats/text.h"

namespace starsieve {

template <typename Step>
void OutputFile::attempt(Step step) {
  try {
    if (!error_) return step();
  } catch (const std::system_error& error) {
    error_ = error.code();
  }
  throw OutputError(
      fmt::format("{}: cannot write: {}", printable(path_.string()), error_.message()));
}

OutputFile::OutputFile(const std::filesystem::path& path) : path_(path) {
  attempt([&] { replacement_ = std::make_unique<FileReplacement>(path); });
}

OutputFile::~OutputFile() = default;

void OutputFile::write(std::string_view bytes) {
  constexpr std::size_t kOutputBlock = std::size_t{1} << 16;
  if (buffer_.size() + bytes.size() > kOutputBlock) flush();
  if (bytes.size() > kOutputBlock) {
    write_through(bytes);
  } else {
    buffer_ += bytes;
  }
}

void OutputFile::flush() {
  write_through(buffer_);
  buffer_.clear();
}

void OutputFile::write_through(std::string_view bytes) {
  attempt([&] { replacement_->file().write(bytes); });
}

void OutputFile::finish(bool sync) {
  flush();
  attempt([&] { replacement_->commit(sync); });
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace starsieve
