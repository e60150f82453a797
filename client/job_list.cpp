#include "client/job_list.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "formats/paths.h"
#include "formats/result_reader.h"
#include "tools/common/exit_status.h"
#include "tools/common/input_lists.h"

namespace starsieve {
namespace {

namespace fs = std::filesystem;

// NAME, of NAME.wu, NAME.sah or NAME.wu.gz. Other dots are part of a workunit's name.
std::string workunit_stem(const fs::path& workunit) {
  fs::path name = workunit.filename();
  if (name.extension() == ".gz") name = name.stem();
  if (name.extension() == ".wu" || name.extension() == ".sah") name = name.stem();
  return name.string();
}

// Where results go must not depend on how many workunits a folder happens to hold.
bool names_several(const Options& options) {
  return options.workunits.size() > 1 || is_folder(options.workunits.front());
}

bool names_folder(const fs::path& path, const Options& options) {
  return names_several(options) || !path.has_filename() || is_folder(path);
}

// The same for all spellings of a path, and through symbolic links.
fs::path true_path(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = weakly_canonical(absolute(path, error), error);
  return error ? path : resolved;
}

Job job_for(const fs::path& workunit, const Options& options) {
  const auto place = [&](const fs::path& given, const char* extension) {
    return names_folder(given, options) ? given / (workunit_stem(workunit) + extension) : given;
  };
  Job job{workunit, place(options.output, ".result"), {}};
  if (options.checkpoint_seconds) job.checkpoint_seconds = options.checkpoint_seconds;
  if (!options.checkpoint.empty()) {
    job.checkpoint = place(options.checkpoint, ".checkpoint");
  } else if (options.checkpoint_seconds) {
    if (job.result == "-") throw UsageError("--checkpoint-seconds with -o - needs --checkpoint");
    job.checkpoint = job.result.string() + ".checkpoint";
  }
  return job;
}

void refuse_clashes(const std::vector<Job>& jobs) {
  std::map<fs::path, std::string> uses;
  const auto claim = [&](const fs::path& path, const std::string& use) {
    const auto [earlier, is_first] = uses.emplace(true_path(path), use);
    if (is_first) return;
    throw UsageError(
        fmt::format("{} would be both {} and {}", path.string(), earlier->second, use));
  };
  for (const Job& job : jobs) claim(job.workunit, "a workunit");
  for (const Job& job : jobs) {
    claim(job.result, "the result of " + job.workunit.string());
    if (!job.checkpoint.empty())
      claim(job.checkpoint, "the checkpoint of " + job.workunit.string());
  }
}

template <typename Read>
bool is_read_by(const fs::path& path, Read read) {
  std::error_code absent;
  if (!is_regular_file(path, absent)) return false;
  try {
    read(path);
  } catch (const InputError&) {
    return false;
  }
  return true;
}

ResultInfo skim_result(const fs::path& path) {
  return read_result(path, {.on_signal = [](const Signal&, bool) {}});
}

// In `-o *.wu`, the shell hands the first workunit to -o.
void refuse_to_write_over_data(const Options& options) {
  const auto refuse = [](const char* flag, const fs::path& path, const char* what) {
    throw UsageError(
        fmt::format("{} {} is {}, and is not written over", flag, path.string(), what));
  };
  const auto read_header = [](const fs::path& path) { read_workunit_header(path); };
  const fs::path& checkpoint = options.checkpoint;
  if (is_read_by(options.output, read_header)) refuse("-o", options.output, "a workunit");
  if (is_read_by(checkpoint, read_header)) refuse("--checkpoint", checkpoint, "a workunit");
  if (is_read_by(checkpoint, skim_result)) refuse("--checkpoint", checkpoint, "a result");
}

// A result repeats its workunit's header, settings and all. It says nothing of the samples, so a
// workunit that was written after it is searched again.
bool is_done(const Job& job, const Overrides& overrides) {
  try {
    if (!is_regular_file(job.result) || !is_regular_file(job.workunit) ||
        last_write_time(job.result) < last_write_time(job.workunit)) {
      return false;
    }
    const ResultInfo result = skim_result(job.result);
    return result.version &&
           result.header_xml == read_workunit_header(job.workunit, overrides).header_xml;
  } catch (const InputError&) {
    return false;
  } catch (const fs::filesystem_error&) {
    return false;
  }
}

}  // namespace

std::vector<fs::path> list_workunits(const std::vector<fs::path>& named) {
  std::vector<fs::path> workunits;
  for (const fs::path& path : named) add_workunits(workunits, path);
  return workunits;
}

JobList list_jobs(const Options& options, const RunControl& control) {
  if (options.output == "-" && names_several(options)) {
    throw UsageError("-o - takes one workunit; several need a folder");
  }
  std::vector<Job> jobs;
  std::set<fs::path> seen;  // overlapping wildcards name a file twice
  for (const fs::path& workunit : list_workunits(options.workunits)) {
    if (seen.insert(true_path(workunit)).second) jobs.push_back(job_for(workunit, options));
  }
  refuse_clashes(jobs);
  refuse_to_write_over_data(options);
  for (const fs::path& given : {options.output, options.checkpoint}) {
    if (!given.empty() && names_folder(given, options)) make_folder(given);
  }

  const bool may_skip = names_folder(options.output, options) && !options.force;
  JobList list;
  for (const Job& job : jobs) {
    const bool skipped = may_skip && !control.stop_requested() && is_done(job, options.overrides);
    (skipped ? list.done : list.to_do).push_back(job);
  }
  return list;
}

}  // namespace starsieve
