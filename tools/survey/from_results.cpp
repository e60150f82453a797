#include <fmt/core.h>

#include <algorithm>

#include "formats/naming_errors.h"
#include "formats/result_reader.h"
#include "formats/workunit.h"
#include "sources/survey/looks.h"
#include "sources/survey/result_scans.h"
#include "sources/survey/tables.h"
#include "tools/common/input_lists.h"
#include "tools/survey/survey.h"

namespace starsieve::survey {
namespace {

namespace fs = std::filesystem;

// Calls `use` with each file, and lists those that it cannot use.
template <typename Use>
void for_each_usable(const std::vector<fs::path>& files, const char* label, Survey& survey,
                     Console& console, Use use) {
  for (std::size_t i = 0; i < files.size(); ++i) {
    const double done = static_cast<double>(i) / static_cast<double>(files.size());
    console.progress(done, done, label);
    try {
      use(files[i]);
    } catch (const InputError& error) {
      console.say(survey.problems.emplace_back(error.what()));
    }
  }
}

void read_into(ResultScans& results, const fs::path& path, bool off) {
  std::vector<Signal> signals;
  const auto keep = [&](const Signal& signal, bool best) {
    if (!best && is_from_tone_finder(signal.kind)) signals.push_back(signal);
  };
  const ResultInfo info = read_result(path, {.on_signal = keep});
  naming_errors(path, [&] { return results.add(info.header, signals, off); });
}

void warn_of_gaps(Scan& scan, Console& console) {
  const double share = area_of(scan.searched) / outline_of(scan.searched).area();
  if (share > 0.999) return;
  scan.warnings.push_back(fmt::format(
      "the results cover {:.1f} % of the band and time that they span; are some missing?",
      100 * share));
  console.warn(scan.name + ": " + scan.warnings.back());
}

void look_at_workunits(const std::vector<fs::path>& files, const ResultScans& results,
                       const Options& options, Survey& survey, Console& console) {
  const Catalogue found = make_catalogue(results.scans, options.split.false_alarms);
  std::vector<std::vector<Look>> looks;
  looks.reserve(results.scans.size());
  for (std::int64_t scan = 0; scan < std::ssize(results.scans); ++scan) {
    looks.push_back(plan_looks(found, results.scans, scan, options.waterfalls));
  }
  Looker looker;
  bool any_belongs = false;
  for_each_usable(files, "workunits", survey, console, [&](const fs::path& path) {
    const WorkunitHeader header = read_workunit_header(path).header;
    for (std::size_t scan = 0; scan < looks.size(); ++scan) {
      if (header.analysis.tone_fft_len == 0 || !results.holds(scan, header)) continue;
      any_belongs = true;
      const std::vector<Look*> due = claim_looks(looks[scan], results.scans[scan], header);
      if (!due.empty()) looker.take(due, results.scans[scan], header, read_workunit(path).samples);
    }
  });
  if (!any_belongs) {
    console.say(survey.problems.emplace_back("no workunit given is from the results' recordings"));
  }
  for (std::vector<Look>& some : looks) std::ranges::move(some, std::back_inserter(survey.looks));
}

}  // namespace

Survey survey_results(const Options& options, Console& console) {
  std::vector<fs::path> workunits;
  for (const fs::path& path : options.workunits) add_workunits(workunits, path);
  Survey survey;
  ResultScans results;
  for (const bool off : {false, true}) {
    std::vector<fs::path> files;
    for (const fs::path& path : off ? options.off : options.on) add_results(files, path);
    for_each_usable(files, "results", survey, console,
                    [&](const fs::path& path) { read_into(results, path, off); });
    if (results.scans.empty())
      throw InputError("there is no usable result, so nothing was written");
  }
  make_names_distinct(results.scans);
  for (Scan& scan : results.scans) warn_of_gaps(scan, console);
  if (!workunits.empty()) look_at_workunits(workunits, results, options, survey, console);
  survey.scans = std::move(results.scans);
  return survey;
}

}  // namespace starsieve::survey
