#include "tools/common/exit_status.h"

#include <filesystem>
#include <new>

#include "engine/base/workunit_header.h"
#include "engine/screen/screen.h"
#include "formats/output_file.h"

namespace starsieve {
namespace {

template <typename Error>
bool is_a(const std::exception& error) {
  return dynamic_cast<const Error*>(&error) != nullptr;
}

}  // namespace

int exit_status_for(const std::exception& error) {
  if (is_a<UsageError>(error)) return exit_status::kUsage;
  if (is_a<InputError>(error)) return exit_status::kBadInput;
  if (is_a<OutputError>(error) || is_a<std::filesystem::filesystem_error>(error)) {
    return exit_status::kCannotWrite;
  }
  if (is_a<ScreenFailure>(error)) return exit_status::kBackendFailed;
  return exit_status::kFailure;
}

std::string message_for(const std::exception& error) {
  return is_a<std::bad_alloc>(error) ? "out of memory; fewer --threads need less" : error.what();
}

}  // namespace starsieve
