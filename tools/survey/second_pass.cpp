#include "tools/survey/second_pass.h"

#include <fmt/core.h>

#include <algorithm>

#include "sources/survey/looks.h"

namespace starsieve::survey {
namespace {

struct AllLooksTaken : std::exception {};

}  // namespace

void take_looks(std::span<Look> looks, const Input& input, const Scan& scan, const Options& options,
                Workers& workers, Console& console) {
  if (looks.empty()) return;
  std::size_t left = looks.size();
  Looker looker;
  std::vector<std::future<bool>> tasks;
  const auto wanted = [&](const WorkunitHeader& header) {
    return std::ranges::any_of(looks, [&](const Look& look) { return is_due(look, scan, header); });
  };
  const auto progress = [&](double /*seconds_read*/, std::optional<double> /*fraction*/) {
    workers.control.pass();
    console.status(fmt::format("{:.30}: a closer look at the sources, {} to go", scan.name, left));
  };
  const auto take = [&](SplitWorkunit&& taken) {
    progress(0, {});
    std::vector<Look*> due = claim_looks(looks, scan, taken.header);
    if (due.empty()) return;
    left -= due.size();
    auto task = [&, due = std::move(due), workunit = std::move(taken)](std::size_t /*threads*/) {
      looker.take(due, scan, workunit.header, workunit.unpack().samples);
      return true;
    };
    tasks.push_back(workers.start(options.threads, std::move(task)));
    if (left == 0) throw AllLooksTaken();
  };

  try {
    try {
      Splitter(input.path, options.split)
          .run(options.output, {.wanted = wanted, .take = take, .progress = progress});
    } catch (const AllLooksTaken&) {  // NOLINT(bugprone-empty-catch): the rest need not be read
    }
    for (std::future<bool>& task : tasks) task.get();
  } catch (...) {
    workers.abandon();
    throw;
  }
}

}  // namespace starsieve::survey
