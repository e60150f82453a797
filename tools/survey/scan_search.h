// The search of one recording. Its workunits run side by side, and their findings are taken in the
// splitter's order, so that neither the threads nor a restart change anything.
#pragma once

#include <deque>
#include <filesystem>
#include <future>
#include <memory>
#include <vector>

#include "engine/base/stopwatch.h"
#include "sources/survey/looks.h"
#include "sources/survey/progress_file.h"
#include "tools/survey/inputs.h"
#include "tools/survey/meter.h"
#include "tools/survey/workers.h"

namespace starsieve::survey {

// What noise may put on the list of each workunit. That is far more than a whole survey allows: a
// listed tone that is too faint to be a source still shows where a stronger one went.
inline constexpr double kListedFalseAlarms = 0.1;

class ScanSearch {
 public:
  struct Context {
    const Options& options;
    Workers& workers;
    Meter& meter;
    Console& console;
  };

  // Fills in `scan`, the `number`-th. A pipe's `looks` are taken as it goes by, and added to.
  ScanSearch(const Context& context, Input& input, std::int64_t number, Scan& scan,
             std::vector<Look>& looks);

  // Goes on from the saved progress. Whatever it throws, it has saved its own.
  void run();

 private:
  struct Pending {
    WorkunitHeader header;
    std::uint64_t hash = 0;
    std::future<std::vector<Signal>> signals;
    std::shared_ptr<const SplitWorkunit> kept;  // of a pipe, for the looks
  };

  void resume();
  void split();
  void take(SplitWorkunit&& workunit);
  void take_silence(const WorkunitHeader& header);
  bool is_replayed(std::uint64_t hash);
  [[noreturn]] void refuse_other_stream();
  void set_threshold(WorkunitHeader& header);
  std::vector<Signal> search_workunit(const SplitWorkunit& workunit, std::size_t threads) const;
  void commit_until(std::size_t most_pending);
  void look_at(const SplitWorkunit& workunit, std::int64_t place);
  void save();

  const Context context_;
  Input& input_;
  const std::int64_t number_;
  Scan& scan_;
  std::vector<Look>& looks_;
  const std::filesystem::path progress_path_;

  Bookmark bookmark_;
  std::size_t resumed_ = 0;   // workunits that an earlier run has searched
  std::size_t replayed_ = 0;  // those of them that a pipe has brought again
  double sums_started_ = 0;
  std::deque<Pending> pending_;
  Looker looker_;
  Stopwatch since_saved_;
  double saving_seconds_ = 0;
};

}  // namespace starsieve::survey
