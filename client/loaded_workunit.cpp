#include "client/loaded_workunit.h"

#include "engine/base/stopwatch.h"
#include "formats/naming_errors.h"

namespace starsieve {

std::unique_ptr<LoadedWorkunit> load_workunit(const std::filesystem::path& path,
                                              const Overrides& overrides, RunStats& stats) {
  Stopwatch watch;
  const Workunit workunit = read_workunit(path, overrides);
  stats.read_seconds += watch.lap();
  auto loaded = naming_errors(path, [&] { return std::make_unique<LoadedWorkunit>(workunit); });
  stats.flatten_seconds += watch.lap();
  return loaded;
}

}  // namespace starsieve
