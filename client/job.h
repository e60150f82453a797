// The search of one workunit, from its checkpoint if it has one, to its result file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "client/loaded_workunit.h"
#include "client/run_stats.h"
#include "engine/base/run_control.h"
#include "engine/base/search_state.h"
#include "tools/common/backends.h"

namespace starsieve {

inline constexpr double kDefaultCheckpointSeconds = 60;

struct Job {
  std::filesystem::path workunit;
  std::filesystem::path result;
  std::filesystem::path checkpoint;  // none if empty
  // Between saves. Without it, the listener says when.
  std::optional<double> checkpoint_seconds = kDefaultCheckpointSeconds;
  bool keep_checkpoint = false;  // even once the result is written
};

// The user's terminal, or the BOINC client.
class JobListener {
 public:
  virtual ~JobListener() = default;

  virtual void on_warning(const std::string& message) = 0;
  virtual void on_fallback(const std::string& message) = 0;
  virtual void on_restart(double fraction_done) = 0;
  virtual void on_screen(const std::string& /*name*/) {}
  virtual void on_progress(double fraction_done) = 0;
  virtual bool wants_checkpoint() { return false; }
  virtual void on_checkpoint() {}
};

// Returns the final state, once the result is on the disk. Whatever else ends the search
// (Interrupted, a ScreenFailure that no back end takes over), the checkpoint is saved first.
SearchState run_job(const Job& job, const LoadedWorkunit& workunit, Backends& backends,
                    std::size_t threads, const RunControl& control, JobListener& listener,
                    RunStats& stats);

}  // namespace starsieve
