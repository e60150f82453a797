// A workunit that is ready to be searched. Its raw samples are no longer held.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "client/run_stats.h"
#include "engine/plan/search_input.h"
#include "formats/checkpoint.h"
#include "formats/workunit.h"

namespace starsieve {

struct LoadedWorkunit {
  explicit LoadedWorkunit(const Workunit& workunit)
      : header_xml(workunit.header_xml),
        warnings(workunit.warnings),
        input(workunit.header, workunit.samples),
        key(workunit, input.plan.schedule.steps.size()) {}

  const std::string header_xml;
  const std::vector<std::string> warnings;
  const SearchInput input;
  const CheckpointKey key;
};

// Reads and flattens. Throws InputError, whose message starts with the path.
std::unique_ptr<LoadedWorkunit> load_workunit(const std::filesystem::path& path,
                                              const Overrides& overrides, RunStats& stats);

}  // namespace starsieve
