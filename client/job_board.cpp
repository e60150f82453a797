#include "client/job_board.h"

#include <fmt/core.h>

#include <algorithm>

#include "client/messages.h"
#include "client/summary.h"
#include "engine/base/platform.h"
#include "tools/common/exit_status.h"

namespace starsieve {

JobBoard::JobBoard(const JobList& jobs, bool quiet)
    : jobs_(jobs), many_(jobs.to_do.size() + jobs.done.size() > 1), console_(kWorkerName, quiet) {}

int JobBoard::close() {
  console_.end_progress();
  for (const std::string& failure : failures_) console_.say(failure);
  if (many_) {
    const std::size_t left = jobs_left();
    console_.note(fmt::format("{} searched, {} skipped as already done, {} failed{}", succeeded_,
                              jobs_.done.size(), failures_.size(),
                              left > 0 ? fmt::format(", {} left to do", left) : ""));
  } else if (!jobs_.done.empty()) {
    console_.note(fmt::format("skipped: {} is already done; --force searches again",
                              jobs_.done.front().result.string()));
  }
  return status_;
}

std::string JobBoard::progress_label() const {
  if (!many_) return "";
  const std::string done = fmt::format("{} of {} done", succeeded_, jobs_.to_do.size());
  return failures_.empty() ? done : fmt::format("{}, {} failed", done, failures_.size());
}

void JobBoard::Entry::on_warning(const std::string& message) {
  board_.console_.say(fmt::format("{}: warning: {}", job_.workunit.string(), message));
}

void JobBoard::Entry::on_fallback(const std::string& message) { board_.console_.say(message); }

void JobBoard::Entry::on_restart(double fraction_done) {
  board_.console_.note(fmt::format("{}: Restarted at {:.2f} percent, from the checkpoint {}",
                                   job_.workunit.string(), 100 * fraction_done,
                                   job_.checkpoint.string()));
  advance(fraction_done, false);
}

void JobBoard::Entry::advance(double fraction_done, bool earned) {
  const std::lock_guard lock(board_.mutex_);
  board_.done_ += fraction_done - fraction_done_;
  if (earned) board_.earned_ += fraction_done - fraction_done_;
  fraction_done_ = fraction_done;
  const std::size_t total = board_.jobs_.to_do.size();
  board_.console_.progress(board_.done_ / total, board_.earned_ / total, board_.progress_label());
}

void JobBoard::Entry::succeed(const SearchState& state, double seconds) {
  advance(1, false);  // an overflow skips the rest
  const std::lock_guard lock(board_.mutex_);
  board_.stats_.add(stats);
  if (board_.many_) {
    if (board_.succeeded_ == 0) board_.console_.show(summary_heading());
    board_.console_.show(summary_row(job_, state, seconds));
  } else if (!is_standard_output(job_.result)) {
    board_.console_.show(summary_table(job_, state, seconds));
  }
  ++board_.succeeded_;
}

void JobBoard::Entry::fail(const std::exception& error) {
  const bool interrupted = dynamic_cast<const Interrupted*>(&error) != nullptr;
  if (!interrupted) advance(1, false);
  const std::lock_guard lock(board_.mutex_);
  board_.stats_.add(stats);
  if (interrupted) return;
  const int status = exit_status_for(error);
  const bool names_workunit = status == exit_status::kBadInput;
  board_.failures_.push_back(
      (board_.many_ && !names_workunit ? job_.workunit.string() + ": " : "") + message_for(error));
  board_.status_ = std::max(board_.status_, status);
}

}  // namespace starsieve
