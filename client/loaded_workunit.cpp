#include "client/loaded_workunit.h"

#include "client/lap_timer.h"

namespace starsieve {

std::unique_ptr<LoadedWorkunit> load_workunit(const std::filesystem::path& path,
                                              const Overrides& overrides, RunStats& stats) {
  LapTimer watch;
  const Workunit workunit = read_workunit(path, overrides);
  stats.read_seconds += watch.lap();
  try {
    auto loaded = std::make_unique<LoadedWorkunit>(workunit);
    stats.flatten_seconds += watch.lap();
    return loaded;
  } catch (const InputError& error) {
    throw InputError(path.string() + ": " + error.what());
  }
}

}  // namespace starsieve
