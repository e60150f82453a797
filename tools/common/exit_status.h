// How the worker ends when it is given workunits on its command line. Scripts rely on these.
#pragma once

#include <exception>
#include <stdexcept>
#include <string>

namespace starsieve {

namespace exit_status {
inline constexpr int kSuccess = 0;
inline constexpr int kFailure = 1;
inline constexpr int kUsage = 2;
inline constexpr int kTryAgainLater = 3;  // only ever for a BOINC task
inline constexpr int kBadInput = 4;
inline constexpr int kCannotWrite = 5;
inline constexpr int kBackendFailed = 6;
inline constexpr int kSignalled = 128;  // plus the signal's number
}  // namespace exit_status

// A command line that cannot be carried out.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

int exit_status_for(const std::exception& error);
std::string message_for(const std::exception& error);

}  // namespace starsieve
