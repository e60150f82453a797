// Keeps the user up to date on all the jobs of a command line, and sums up how they ended.
#pragma once

#include <cstddef>
#include <exception>
#include <mutex>
#include <string>
#include <vector>

#include "client/job.h"
#include "client/job_list.h"
#include "tools/common/console.h"

namespace starsieve {

// Any thread may call it.
class JobBoard {
 public:
  // Speaks for one job, from its start to its end.
  class Entry : public JobListener {
   public:
    Entry(JobBoard& board, const Job& job) : board_(board), job_(job) {}

    void on_warning(const std::string& message) override;
    void on_fallback(const std::string& message) override;
    void on_restart(double fraction_done) override;
    void on_progress(double fraction_done) override { advance(fraction_done, true); }

    void succeed(const SearchState& state, double seconds);
    void fail(const std::exception& error);

    RunStats stats;

   private:
    void advance(double fraction_done, bool earned);

    JobBoard& board_;
    const Job& job_;
    double fraction_done_ = 0;
  };

  JobBoard(const JobList& jobs, bool quiet);

  // Once no job is running: lists what failed, and returns the exit status.
  int close();
  std::size_t jobs_left() const { return jobs_.to_do.size() - succeeded_ - failures_.size(); }
  const RunStats& stats() const { return stats_; }

 private:
  std::string progress_label() const;

  const JobList& jobs_;
  const bool many_;
  Console console_;
  std::mutex mutex_;
  double done_ = 0;  // in jobs
  double earned_ = 0;
  std::size_t succeeded_ = 0;
  std::vector<std::string> failures_;
  int status_ = 0;
  RunStats stats_;
};

}  // namespace starsieve
