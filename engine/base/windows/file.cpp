#include "engine/base/file.h"

#include <algorithm>
#include <atomic>

#include "engine/base/hidden_files.h"
#include "engine/base/windows/calls.h"

namespace starsieve {
namespace {

using windows::handle_of;

DWORD one_transfer(std::size_t bytes) { return std::min<std::size_t>(bytes, 1 << 30); }

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

bool is_live_pipe(const File& file) {
  return PeekNamedPipe(handle_of(file), nullptr, 0, nullptr, nullptr, nullptr);
}

std::size_t read_once(const File& file, std::span<char> buffer, OVERLAPPED* place) {
  DWORD count = 0;
  do {
    if (!ReadFile(handle_of(file), buffer.data(), one_transfer(buffer.size()), &count, place)) {
      if (GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE) return 0;
      windows::fail();
    }
    // A writer may put an empty message into a pipe, which is not its end.
  } while (count == 0 && !buffer.empty() && is_live_pipe(file));
  return count;
}

std::size_t write_once(const File& file, std::string_view bytes, OVERLAPPED* place) {
  DWORD count = 0;
  if (!WriteFile(handle_of(file), bytes.data(), one_transfer(bytes.size()), &count, place)) {
    if (GetLastError() == ERROR_NO_DATA) windows::fail(std::errc::broken_pipe);
    windows::fail();
  }
  return count;
}

std::uint64_t move_pointer(const File& file, std::uint64_t distance, DWORD from) {
  LARGE_INTEGER place{};
  place.QuadPart = static_cast<LONGLONG>(distance);
  if (!SetFilePointerEx(handle_of(file), place, &place, from)) windows::fail();
  return place.QuadPart;
}

// Windows hands a console's handler no state of ours.
std::atomic<bool> input_interrupted = false;

BOOL WINAPI interrupt_input(DWORD event) {
  return event == CTRL_C_EVENT && !input_interrupted.exchange(true);
}

}  // namespace

File windows::must_open(const std::filesystem::path& path, DWORD access) {
  std::error_code absent;
  if (is_directory(path, absent)) fail(std::errc::is_a_directory);
  File file;
  const auto open = [&] {
    return (file = try_open(path, access, kShareAll, OPEN_EXISTING)).is_open();
  };
  if (!patiently(open)) fail();
  return file;
}

File windows::duplicate_standard(DWORD stream) {
  HANDLE copy = nullptr;
  if (!DuplicateHandle(GetCurrentProcess(), GetStdHandle(stream), GetCurrentProcess(), &copy, 0,
                       FALSE, DUPLICATE_SAME_ACCESS)) {
    fail();
  }
  return File(reinterpret_cast<File::Handle>(copy));
}

File File::open_to_read(const std::filesystem::path& path) {
  return windows::must_open(path, GENERIC_READ);
}

File File::open_to_update(const std::filesystem::path& path) {
  return windows::must_open(path, GENERIC_READ | GENERIC_WRITE);
}

File File::standard_input() { return windows::duplicate_standard(STD_INPUT_HANDLE); }

File File::scratch_in(const std::filesystem::path& folder) {
  for (int number = 0;; ++number) {
    File file =
        windows::try_open(draft_name(folder / "scratch", number), GENERIC_READ | GENERIC_WRITE, 0,
                          CREATE_ALWAYS, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    if (file.is_open()) return file;
    if (GetLastError() != ERROR_SHARING_VIOLATION || number == kMostDrafts) windows::fail();
  }
}

File::~File() {
  if (is_open()) CloseHandle(handle_of(*this));
}

bool File::is_terminal() const {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(*this), &mode);
}

std::optional<std::uint64_t> File::size() const {
  if (GetFileType(handle_of(*this)) != FILE_TYPE_DISK) return std::nullopt;
  LARGE_INTEGER bytes{};
  if (!GetFileSizeEx(handle_of(*this), &bytes)) windows::fail();
  return bytes.QuadPart;
}

std::size_t File::read_some(std::span<char> buffer) { return read_once(*this, buffer, nullptr); }

void File::write(std::string_view bytes) {
  while (!bytes.empty()) bytes.remove_prefix(write_once(*this, bytes, nullptr));
}

std::uint64_t File::position() const { return move_pointer(*this, 0, FILE_CURRENT); }

void File::seek(std::uint64_t position) { move_pointer(*this, position, FILE_BEGIN); }

std::size_t File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    OVERLAPPED place = at_offset(offset + filled);
    const std::size_t count = read_once(*this, buffer.subspan(filled), &place);
    if (count == 0) break;
    filled += count;
  }
  return filled;
}

void File::write_at(std::uint64_t offset, std::string_view bytes) {
  for (std::size_t done = 0; done < bytes.size();) {
    OVERLAPPED place = at_offset(offset + done);
    done += write_once(*this, bytes.substr(done), &place);
  }
}

void File::sync() {
  if (size() && !FlushFileBuffers(handle_of(*this))) windows::fail();
}

InputInterrupt::InputInterrupt() {
  SetConsoleCtrlHandler(interrupt_input, FALSE);  // an earlier one's, so that it is there once
  SetConsoleCtrlHandler(interrupt_input, TRUE);
}

// Ctrl-C goes to every program of a pipeline, so a read that is waiting ends with the writer.
bool InputInterrupt::wait_for_bytes(const File& /*pipe*/) {
  interrupted_ = input_interrupted;
  return !interrupted_;
}

}  // namespace starsieve
