// Takes each batch of a job to its result file and its checkpoint.
#pragma once

#include <optional>
#include <span>

#include "client/job.h"
#include "engine/base/stopwatch.h"
#include "formats/checkpoint.h"
#include "formats/result_writer.h"

namespace starsieve {

class Recorder {
 public:
  // Opens both files, so that a bad path is refused before the search, and takes up whatever the
  // checkpoint holds. The arguments have to outlive it.
  Recorder(const Job& job, const LoadedWorkunit& workunit, JobListener& listener, RunStats& stats);

  const SearchState& state() const { return state_; }

  void add_batch(std::span<const Signal> reported, const SearchState& state);
  // Saves the checkpoint, if there is one and it has fallen behind.
  void save();
  // Completes the result file.
  void finish();

 private:
  void restore(const SearchPlan& plan);
  bool save_is_due();

  const Job& job_;
  JobListener& listener_;
  RunStats& stats_;
  ResultWriter result_;
  std::optional<Checkpoint> checkpoint_;
  SearchState state_;
  bool unsaved_ = false;
  Stopwatch since_save_;
};

}  // namespace starsieve
