// A file that appears whole or not at all.
#pragma once

#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>

namespace starsieve {

class FileReplacement;

// The message names the file and the system's reason.
class OutputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Until commit() nothing changes at `path`, however the process ends. A symbolic link is followed,
// and an existing file keeps its permissions. What cannot be replaced (a device, a pipe,
// /dev/stdout, or "-" for standard output) is written in place.
class OutputFile {
 public:
  // Fails at once if the file could not be written, so open it before long work.
  explicit OutputFile(const std::filesystem::path& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);  // buffered
  // Flushes, syncs to the disk, and renames.
  void commit() { finish(true); }
  // For files by the thousand that can be made again: a power cut may lose or shorten the latest.
  void commit_unsynced() { finish(false); }

 private:
  void finish(bool sync);
  void flush();
  void write_through(std::string_view bytes);
  template <typename Step>
  void attempt(Step step);

  std::filesystem::path path_;
  std::unique_ptr<FileReplacement> replacement_;
  std::error_code error_;  // once bytes are lost, nothing may be committed
  std::string buffer_;
};

// Writes and commits.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace starsieve
