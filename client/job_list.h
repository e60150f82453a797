// From a command line to jobs: where each result and checkpoint goes, and which are already done.
#pragma once

#include <vector>

#include "client/job.h"
#include "client/options.h"

namespace starsieve {

struct JobList {
  std::vector<Job> to_do;
  std::vector<Job> done;  // their results were in the output folder
};

// Each folder is replaced by the workunits that lie directly in it, in the order of their names.
// Throws InputError if it has none.
std::vector<std::filesystem::path> list_workunits(const std::vector<std::filesystem::path>& named);

// Makes the folders that are needed. Throws UsageError if two jobs would write the same file, or
// one would write over a workunit.
JobList list_jobs(const Options& options, const RunControl& control);

}  // namespace starsieve
