// Takes each batch of a job to its result file, its checkpoint and its listener.
#pragma once

#include <optional>
#include <span>

#include "client/formats/checkpoint.h"
#include "client/formats/result_writer.h"
#include "client/job.h"
#include "client/lap_timer.h"
#include "client/search/search.h"
#include "client/search/work.h"

namespace starsieve {

class Recorder : public SearchObserver {
 public:
  // Opens both files, so that a bad path is refused before the search, and takes up whatever the
  // checkpoint holds. The arguments have to outlive it.
  Recorder(const Job& job, const LoadedWorkunit& workunit, JobListener& listener, RunStats& stats);

  const SearchState& state() const { return state_; }

  void on_batch(std::span<const Signal> reported, const SearchState& state) override;
  // Saves the checkpoint, if there is one and it has fallen behind.
  void save();
  // Completes the result file.
  void finish();

 private:
  void restore();
  bool save_is_due();

  const Job& job_;
  JobListener& listener_;
  RunStats& stats_;
  const ProgressScale scale_;
  ResultWriter result_;
  std::optional<Checkpoint> checkpoint_;
  SearchState state_;
  bool unsaved_ = false;
  LapTimer since_save_;
};

}  // namespace starsieve
